package dev.afina.bytecode.protocol;

/**
 * The calling convention of generated code. A routine is a {@code BiConsumer<long[], Object[]>}
 * that takes numbers (reals as their bits) and references. Each input has a slot in one of the two.
 */
public final class Slots {
  /** A reference slot: the {@code double[]} into which a routine writes its outputs. */
  public static final int OUTPUTS = 0;

  /**
   * A reference slot: the {@code ObjIntConsumer<LongBinaryOperator>} that runs parallel loops. It
   * passes a range of iterations, with its start in the high half, and the number of the thread.
   */
  public static final int WORKER_POOL = 1;

  /** A number slot: the value of the outermost counter at which the chunk stops. */
  public static final int UNTIL = 2;

  /** A number slot: the outermost counter. The other locals follow, and then the fields. */
  public static final int COUNTER = 3;

  public static final int COUNT = 128;
  public static final int OUTPUT_COUNT = 2048;

  /** An output: the routine's main result. */
  public static final int RESULT = 0;

  /** An output of an inspection: the largest magnitude that the model's integers reach. */
  public static final int MAGNITUDE = 1;

  /**
   * An output of an inspection: 1 if it has shown that the chunk takes none of the side exits that
   * versions leave out.
   */
  public static final int NO_SIDE_EXIT = 2;

  /** From this output on, an inspection writes both bounds of each subscript of each access. */
  public static final int BOUNDS = 3;

  private Slots() {}
}
