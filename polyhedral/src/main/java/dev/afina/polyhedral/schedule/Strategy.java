package dev.afina.polyhedral.schedule;

import java.util.HashSet;
import java.util.Set;

/**
 * The choices from which a schedule follows.
 *
 * @param innerChoice which loop goes innermost: 0 for the best by strides, 1 for the next
 */
public record Strategy(
    Basis basis, Fission fission, Tiles tiles, int innerChoice, Jam jam, Set<Feature> features) {

  public Strategy {
    features = Set.copyOf(features);
  }

  /** A choice that is either made or not. */
  public enum Feature {
    THREADS,
    /** Mark the loops whose iterations may share a vector. */
    VECTORS,
    /** Copy the operands of a kernel into buffers, in the order in which it reads them. */
    PACKING,
    /** Tiles of tiles, for the next cache. */
    SECOND_TILES,
    /** Leave the loops inside a tile in the order of the basis. */
    FIXED_ORDER,
    /** Tiles along time and all of space whose first ones can start together. */
    DIAMONDS,
    /** The same, along time and the outermost loop in space alone. */
    PARTIAL_DIAMONDS,
    /** Ask the scheduler to bring two reads of one element close, too. */
    READ_REUSE,
    /** Ask it to bring close even the dependent instances that have others between them. */
    TRANSITIVE,
    /** Let the terms of a reduction come in any order, where that is allowed. */
    COMMUTING,
    /** Give the iterations that refill a work array copies of their own. */
    EXPANSION,
    /** Run a loop in strips, with what can be vectorized apart from calls and ordered work. */
    VECTOR_PARTS,
    /** Leave the schedule aside, and run a parallel axis in strips with its lanes innermost. */
    LANES,
    /** Give a strip whose lanes all choose the same indices code of its own. */
    SPECIALIZED,
    /** Keep the loops, and cut off fractions without converting to an integer. */
    TRUNCATION,
    /** Drop the stores to global arrays that nothing in the program reads. */
    DEAD_STORES,
    /** Unroll for a compiler that vectorizes only small loops, and never a sum: as HotSpot does. */
    SMALL_KERNELS,

    /** Skew the innermost loop by the one around it, so that jammed recurrences are independent. */
    TRAILING
  }

  /** Where the loops come from. */
  public enum Basis {
    /** The author's loops. */
    SOURCE,
    /** The author's loops, after index-set splitting. */
    SPLIT,
    /**
     * The author's loops, with those at one depth fused, and shallower statements sunk into them.
     */
    ALIGNED,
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
    /** Between statements that have different numbers of loops. */
    BY_DEPTH,
    /** By shape, but only inside a tile, so that one part finds in the cache what another left. */
    IN_TILES,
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

    private static final int SMALLEST = 3;
    private static final int LARGEST = 8192;

    /** Tiles for where they bring reuse, of the nearest sizes that make sense. */
    public static Tiles of(long outer, long middle, long inner) {
      return new Tiles(size(outer), size(middle), size(inner), false);
    }

    /** Narrower tiles, so that this many packed operands take the room of one. */
    Tiles sharedBy(int operands) {
      return new Tiles(outer, middle, size(inner / operands), everywhere);
    }

    /** Whether a tile of an operand in double precision fits in a buffer. */
    public boolean canBePacked() {
      return (long) middle * inner * Double.BYTES <= Packing.MOST_BYTES;
    }

    public static int size(long wanted) {
      return Math.clamp(wanted, SMALLEST, LARGEST);
    }
  }

  /**
   * The block of iterations that a kernel keeps in registers.
   *
   * @param outer the copies of the outer loop
   * @param second the copies of the middle loop; or with lanes, the vectors side by side
   * @param laneBytes 0, or the width of a vector whose lanes each run the whole middle loop
   */
  public record Jam(int outer, int second, int laneBytes) {
    public static final Jam NONE = new Jam(1, 1);

    public Jam(int outer, int middle) {
      this(outer, middle, 0);
    }

    public boolean hasLanes() {
      return laneBytes > 0;
    }
  }

  public Strategy with(Basis newBasis, Fission newFission) {
    return new Strategy(newBasis, newFission, tiles, innerChoice, jam, features);
  }

  public Strategy with(Tiles newTiles) {
    return new Strategy(basis, fission, newTiles, innerChoice, jam, features);
  }

  public Strategy with(Jam newJam) {
    return new Strategy(basis, fission, tiles, innerChoice, newJam, features);
  }

  public Strategy withInnerChoice(int choice) {
    return new Strategy(basis, fission, tiles, choice, jam, features);
  }

  public Strategy with(Feature feature) {
    return has(feature) ? this : toggling(feature);
  }

  public Strategy without(Feature feature) {
    return has(feature) ? toggling(feature) : this;
  }

  public Strategy toggling(Feature feature) {
    Set<Feature> changed = new HashSet<>(features);
    if (!changed.remove(feature)) {
      changed.add(feature);
    }
    return new Strategy(basis, fission, tiles, innerChoice, jam, changed);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public boolean tiled() {
    return !tiles.equals(Tiles.NONE);
  }
}
