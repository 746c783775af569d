package dev.afina.schedule.arrange;

/**
 * The choices from which a schedule follows.
 *
 * @param innerChoice which loop goes innermost: 0 for the best by strides, 1 for the next
 * @param vector whether to mark the innermost loops that are proved independent
 */
public record Strategy(
    Basis basis,
    Fission fission,
    Tiles tiles,
    int innerChoice,
    Jam jam,
    boolean threads,
    boolean vector) {

  /** Where the loops come from. */
  public enum Basis {
    /** The author's loops. */
    SOURCE,
    /** The author's loops, around statements that are cut where their dependences turn. */
    SPLIT,
    /** isl's scheduler, which may shift, skew and sink loops to get deep bands. */
    DEEP,
    /** isl's scheduler, told to fuse all that it can. */
    FUSED
  }

  /** How far loops are split between their statements. */
  public enum Fission {
    NONE,
    /** Between statements whose iterations differ. */
    BY_SHAPE,
    FULL
  }

  /**
   * Tile sizes by the role of a loop; all 0 for no tiles.
   *
   * @param outer of the loop whose iterations write different elements
   * @param middle of the others, such as a sum or time
   * @param inner of the innermost loop
   * @param everywhere even where the tiles would bring no reuse
   */
  public record Tiles(int outer, int middle, int inner, boolean everywhere) {
    public static final Tiles NONE = new Tiles(0, 0, 0, false);
  }

  /** Unroll-and-jam factors for the outer and the middle loop. */
  public record Jam(int outer, int middle) {
    public static final Jam NONE = new Jam(1, 1);
  }

  public Strategy with(Basis newBasis, Fission newFission) {
    return new Strategy(newBasis, newFission, tiles, innerChoice, jam, threads, vector);
  }

  public Strategy with(Tiles newTiles) {
    return new Strategy(basis, fission, newTiles, innerChoice, jam, threads, vector);
  }

  public Strategy with(Jam newJam) {
    return new Strategy(basis, fission, tiles, innerChoice, newJam, threads, vector);
  }

  public Strategy withInnerChoice(int choice) {
    return new Strategy(basis, fission, tiles, choice, jam, threads, vector);
  }

  public Strategy withThreads(boolean wanted) {
    return new Strategy(basis, fission, tiles, innerChoice, jam, wanted, vector);
  }

  public boolean tiled() {
    return !tiles.equals(Tiles.NONE);
  }
}
