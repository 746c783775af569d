package dev.afina.agent.chunk;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.protocol.Message.FieldLoad;
import dev.afina.bytecode.protocol.Slots;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves the fields of a loop nest into its frame and back, and tests the objects that it speculates
 * on.
 */
public final class FieldLoader {
  private final List<Step> steps = new ArrayList<>();

  /** The bits of each field as it was last loaded, by slot. */
  private final long[] loaded = new long[Slots.COUNT];

  /** A test has no {@code field}. */
  private record Step(FieldLoad load, Class<?> owner, @Nullable Field field) {}

  public FieldLoader(
      List<FieldLoad> fieldLoads, @Nullable ClassLoader loader, ReflectiveAccess access)
      throws ReflectiveOperationException {
    for (FieldLoad load : fieldLoads) {
      Class<?> owner = Class.forName(load.owner(), false, loader);
      steps.add(
          new Step(load, owner, load.name().isEmpty() ? null : access.field(owner, load.name())));
    }
  }

  /** Returns false if an object is not as it was assumed to be. */
  public boolean load(Frame frame) throws IllegalAccessException {
    for (Step step : steps) {
      FieldLoad load = step.load();
      Object holder = holderOf(load, frame);
      if (load.holder() != FieldLoad.STATIC && !passes(step, holder)) {
        return false;
      }
      if (step.field() != null) {
        read(step.field(), holder, load.slot(), frame);
        loaded[load.slot()] = frame.numbers[load.slot()];
        if (load.kind() == FieldLoad.Kind.UPDATE) {
          frame.markField(load.slot(), step.field().getType());
        }
      }
    }
    return true;
  }

  private static @Nullable Object holderOf(FieldLoad load, Frame frame) {
    return load.holder() == FieldLoad.STATIC ? null : frame.references[load.holder()];
  }

  private static boolean passes(Step step, @Nullable Object holder) {
    if (holder == null || step.load().kind() == FieldLoad.Kind.IS_NULL) {
      return holder == null && step.load().kind() == FieldLoad.Kind.IS_NULL;
    }
    return step.load().kind() == FieldLoad.Kind.HAS_EXACT_CLASS
        ? step.owner().equals(holder.getClass())
        : step.owner().isInstance(holder);
  }

  /** Stores the fields that a version has changed. The others may be another thread's to write. */
  public void store(Frame frame) {
    try {
      for (int index = 0; index < steps.size(); index++) {
        Step step = steps.get(index);
        int slot = step.load().slot();
        if (step.load().kind() == FieldLoad.Kind.UPDATE && frame.numbers[slot] != loaded[slot]) {
          write(requireNonNull(step.field()), holderOf(step.load(), frame), slot, frame);
          loaded[slot] = frame.numbers[slot];
        }
      }
    } catch (IllegalAccessException | VirtualMachineError failure) {
      throw new Version.Unrecoverable(failure);
    }
  }

  private static void write(Field field, @Nullable Object holder, int slot, Frame frame)
      throws IllegalAccessException {
    int bits = frame.getI(slot);
    switch (field.getType().getName()) {
      case "double" -> field.setDouble(holder, frame.getD(slot));
      case "float" -> field.setFloat(holder, frame.getF(slot));
      case "long" -> field.setLong(holder, frame.getJ(slot));
      case "int" -> field.setInt(holder, bits);
      case "short" -> field.setShort(holder, (short) bits);
      case "char" -> field.setChar(holder, (char) bits);
      case "byte" -> field.setByte(holder, (byte) bits);
      default -> field.setBoolean(holder, (bits & 1) != 0);
    }
  }

  private static void read(Field field, @Nullable Object holder, int slot, Frame frame)
      throws IllegalAccessException {
    Class<?> type = field.getType();
    if (!type.isPrimitive()) {
      frame.references[slot] = field.get(holder);
    } else if (type == double.class) {
      frame.numbers[slot] = Double.doubleToRawLongBits(field.getDouble(holder));
    } else if (type == float.class) {
      frame.numbers[slot] = Float.floatToRawIntBits(field.getFloat(holder));
    } else if (type == boolean.class) {
      frame.numbers[slot] = field.getBoolean(holder) ? 1 : 0;
    } else {
      frame.numbers[slot] = field.getLong(holder);
    }
  }
}
