package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.Slots;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A class from the scheduler, loaded where the program cannot see it. */
public final class Routine {
  private final BiConsumer<long[], @Nullable Object[]> code;

  private static final class Loader extends ClassLoader {
    /** Resolved now, since a full heap could make that fail in the middle of a chunk. */
    private static final List<Class<?>> USED =
        List.of(
            Math.class,
            StrictMath.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            ObjIntConsumer.class);

    Loader() {
      super(null);
    }

    Class<?> define(byte[] classFile) throws ClassNotFoundException {
      for (Class<?> type : USED) {
        Class.forName(type.getName(), true, this);
      }
      return defineClass(null, classFile, 0, classFile.length);
    }
  }

  @SuppressWarnings("unchecked") // The convention of Slots.
  public Routine(byte[] classFile) throws ReflectiveOperationException {
    code =
        (BiConsumer<long[], @Nullable Object[]>)
            new Loader().define(classFile).getConstructor().newInstance();
  }

  /** Returns its answer, or 0 if it gives none. */
  public double call(Frame frame) {
    frame.outputs[Slots.RESULT] = 0;
    code.accept(frame.numbers, frame.references);
    return frame.outputs[Slots.RESULT];
  }

  /** Returns all that it notes, up to where it throws. */
  public double[] observe(Frame frame) {
    Arrays.fill(frame.outputs, 0);
    try {
      code.accept(frame.numbers, frame.references);
    } catch (RuntimeException outOfBounds) {
      // The values that were sampled before the exception are still good.
    }
    return frame.outputs.clone();
  }
}
