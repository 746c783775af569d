package dev.afina.agent.chunk;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.protocol.Message.FieldLoad;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads the fields that a loop nest reads into its frame. */
public final class FieldLoader {
  private final List<Step> steps = new ArrayList<>();

  /** Without a {@code field}, it only tests that the holder exists and has {@code exactClass}. */
  private record Step(FieldLoad load, @Nullable Field field, @Nullable Class<?> exactClass) {}

  public FieldLoader(
      List<FieldLoad> fieldLoads, @Nullable ClassLoader loader, ReflectiveAccess access)
      throws ReflectiveOperationException {
    for (FieldLoad load : fieldLoads) {
      Class<?> owner = load.owner().isEmpty() ? null : Class.forName(load.owner(), false, loader);
      steps.add(
          new Step(
              load,
              owner == null || load.name().isEmpty() ? null : access.field(owner, load.name()),
              owner));
    }
  }

  /** Returns false if an object is missing, or is not of the class that was assumed. */
  public boolean load(Frame frame) throws IllegalAccessException {
    for (Step step : steps) {
      boolean isStatic = step.load().holder() == FieldLoad.STATIC;
      Object holder = isStatic ? null : frame.references[step.load().holder()];
      if (holder == null && !isStatic) {
        return false;
      }
      if (step.field() != null) {
        read(step.field(), holder, step.load().slot(), frame);
      } else if (step.exactClass() != null
          && !step.exactClass().equals(requireNonNull(holder).getClass())) {
        return false;
      }
    }
    return true;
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
