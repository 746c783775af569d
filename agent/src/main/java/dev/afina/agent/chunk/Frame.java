package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.Slots;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Carries a loop's variables between its probe and the generated routines. The methods that the
 * probe calls allocate nothing, so a full heap cannot make them throw.
 */
public final class Frame {
  final long[] numbers = new long[Slots.COUNT];
  final @Nullable Object[] references = new Object[Slots.COUNT];
  double[] outputs = new double[0];

  /** Shared with its copies. */
  SpareArray spare = new SpareArray();

  private int next;

  /** The width in bits of each floating-point variable, and 0 for the others. */
  private final byte[] realBits = new byte[Slots.COUNT];

  /** The slots of the fields that the nest assigns. */
  private final BitSet fields = new BitSet(Slots.COUNT);

  public void begin() {
    next = Slots.COUNTER;
  }

  public Frame put(long value) {
    numbers[next++] = value;
    return this;
  }

  public Frame put(int value) {
    return put((long) value);
  }

  public Frame put(float value) {
    realBits[next] = Float.SIZE;
    return put(Float.floatToRawIntBits(value));
  }

  public Frame put(double value) {
    realBits[next] = Double.SIZE;
    return put(Double.doubleToRawLongBits(value));
  }

  public Frame put(@Nullable Object value) {
    references[next++] = value;
    return this;
  }

  public long getJ(int slot) {
    return numbers[slot];
  }

  public int getI(int slot) {
    return (int) numbers[slot];
  }

  public float getF(int slot) {
    return Float.intBitsToFloat(getI(slot));
  }

  public double getD(int slot) {
    return Double.longBitsToDouble(numbers[slot]);
  }

  public int counter() {
    return getI(Slots.COUNTER);
  }

  /** Adds what routines need. It is done late, since most loops never get a routine. */
  public void attach(WorkerPool workerPool) {
    if (outputs.length == 0) {
      outputs = new double[Slots.OUTPUT_COUNT];
    }
    references[Slots.OUTPUTS] = outputs;
    references[Slots.WORKER_POOL] = workerPool;
  }

  public void endChunkAt(int until) {
    numbers[Slots.UNTIL] = until;
  }

  /** The class of the object in a slot, or null. */
  public @Nullable Class<?> classIn(int slot) {
    Object value = references[slot];
    return value == null ? null : value.getClass();
  }

  void markField(int slot, Class<?> type) {
    fields.set(slot);
    realBits[slot] =
        (byte) (type == double.class ? Double.SIZE : type == float.class ? Float.SIZE : 0);
  }

  /** The copy has the same variables, and its own outputs. */
  Frame copy() {
    Frame copy = new Frame();
    copy.spare = spare;
    System.arraycopy(numbers, 0, copy.numbers, 0, Slots.COUNT);
    System.arraycopy(references, 0, copy.references, 0, Slots.COUNT);
    copy.outputs = new double[outputs.length];
    copy.references[Slots.OUTPUTS] = copy.outputs;
    return copy;
  }

  /** Whether the primitive locals, other than the counter, equal those in {@code other}. */
  boolean hasNumbersOf(Frame other) {
    for (int slot = Slots.COUNTER + 1; slot < next; slot++) {
      if (differs(slot, other)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the fields that the nest assigns equal those in {@code other}. */
  boolean hasFieldsOf(Frame other) {
    for (int slot = fields.nextSetBit(0); slot >= 0; slot = fields.nextSetBit(slot + 1)) {
      if (differs(slot, other)) {
        return false;
      }
    }
    return true;
  }

  private boolean differs(int slot, Frame other) {
    return switch (realBits[slot]) {
      case Float.SIZE -> Float.compare(getF(slot), other.getF(slot)) != 0;
      case Double.SIZE -> Double.compare(getD(slot), other.getD(slot)) != 0;
      default -> numbers[slot] != other.numbers[slot];
    };
  }

  @SuppressWarnings("ReferenceEquality") // The program's own equals must not run.
  boolean hasObjectsOf(Frame other) {
    for (int slot = Slots.COUNTER; slot < next; slot++) {
      if (references[slot] != other.references[slot]) {
        return false;
      }
    }
    return true;
  }

  /** Drops the references, so that the agent does not keep the program's objects alive. */
  public void release() {
    Arrays.fill(references, null);
  }
}
