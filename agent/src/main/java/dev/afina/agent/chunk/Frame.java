package dev.afina.agent.chunk;

import dev.afina.bytecode.exchange.Slots;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a loop, on their way to and from its routines. The probe's part allocates
 * nothing, so that a full heap cannot make it throw.
 */
public final class Frame {
  final long[] numbers = new long[Slots.COUNT];
  final @Nullable Object[] references = new Object[Slots.COUNT];
  double[] notes = new double[0];
  private int next;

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
    return put(Float.floatToRawIntBits(value));
  }

  public Frame put(double value) {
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

  /** Makes ready for routines, which most loops never get. */
  public void equip(Crew crew) {
    if (notes.length == 0) {
      notes = new double[Slots.NOTE_COUNT];
    }
    references[Slots.NOTES] = notes;
    references[Slots.CREW] = crew;
  }

  public void endChunkAt(int until) {
    numbers[Slots.UNTIL] = until;
  }

  /** Notes the class of each object among the locals. */
  public void describe(@Nullable Class<?>[] classes) {
    for (int place = 0; place < classes.length; place++) {
      Object value = references[Slots.COUNTER + place];
      classes[place] = value == null ? null : value.getClass();
    }
  }

  /** The program's objects must not be kept alive. */
  public void release() {
    Arrays.fill(references, null);
  }
}
