package dev.afina.agent.chunk;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.exchange.Fetch;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the fields that a nest names into its frame. */
public final class Fields {
  private final List<Step> steps = new ArrayList<>();

  /**
   * Without a {@code field}, it sees that the holder is there, and of {@code exactly} that class.
   */
  private record Step(Fetch fetch, @Nullable Field field, @Nullable Class<?> exactly) {}

  public Fields(List<Fetch> fetches, @Nullable ClassLoader loader, Access access)
      throws ReflectiveOperationException {
    for (Fetch fetch : fetches) {
      Class<?> owner = fetch.owner().isEmpty() ? null : Class.forName(fetch.owner(), false, loader);
      steps.add(
          new Step(
              fetch,
              owner == null || fetch.name().isEmpty() ? null : access.field(owner, fetch.name()),
              owner));
    }
  }

  /** Returns false if an object is missing, or is not of the class that was assumed. */
  public boolean fetch(Frame frame) throws IllegalAccessException {
    for (Step step : steps) {
      boolean isStatic = step.fetch().holder() == Fetch.STATIC;
      Object holder = isStatic ? null : frame.references[step.fetch().holder()];
      if (holder == null && !isStatic) {
        return false;
      }
      if (step.field() != null) {
        read(step.field(), holder, step.fetch().slot(), frame);
      } else if (step.exactly() != null
          && !step.exactly().equals(requireNonNull(holder).getClass())) {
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
