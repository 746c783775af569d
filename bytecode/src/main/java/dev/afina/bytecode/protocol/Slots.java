package dev.afina.bytecode.protocol;

/**
 * The calling convention of generated code. A routine is a {@code BiConsumer<long[], Object[]>}, of
 * numbers (reals as their bits) and of references. Each input has one slot, in one of the two.
 */
public final class Slots {
  /** Of the references: the {@code double[]} in which a routine leaves its answers. */
  public static final int OUTPUTS = 0;

  /** Of the references: an {@code ObjIntConsumer<IntBinaryOperator>} that shares out iterations. */
  public static final int WORKER_POOL = 1;

  /** Of the numbers: the value of the outermost counter at which a chunk stops. */
  public static final int UNTIL = 2;

  /** Of the numbers: that counter. The loop's other locals follow, and then the fields. */
  public static final int COUNTER = 3;

  public static final int COUNT = 128;
  public static final int OUTPUT_COUNT = 2048;

  /** The note that holds a routine's main answer. */
  public static final int RESULT = 0;

  /** An inspection's note of the largest magnitude that the model's integers reach. */
  public static final int MAGNITUDE = 1;

  /** From here on it notes the two ends of each subscript of each reach. */
  public static final int BOUNDS = 2;

  private Slots() {}
}
