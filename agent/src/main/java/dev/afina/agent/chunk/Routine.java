package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.Slots;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A class that the scheduler generated, in a class loader that the program cannot see. */
public final class Routine {
  private final BiConsumer<long[], @Nullable Object[]> code;

  private static final class Loader extends ClassLoader {
    /** Resolved early, since a full heap could make resolution fail in the middle of a chunk. */
    private static final List<Class<?>> USED =
        List.of(
            System.class,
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

  public Routine(byte[] classFile) throws ReflectiveOperationException {
    this(define(classFile));
  }

  static Class<?> define(byte[] classFile) throws ClassNotFoundException {
    return new Loader().define(classFile);
  }

  /** An instance has the state of its parallel loops, and serves one thread at a time. */
  Routine(Routine other) throws ReflectiveOperationException {
    this(other.code.getClass());
  }

  @SuppressWarnings("unchecked") // The convention of Slots.
  private Routine(Class<?> type) throws ReflectiveOperationException {
    code = (BiConsumer<long[], @Nullable Object[]>) type.getConstructor().newInstance();
  }

  /** Returns the routine's result, or 0 if it stores none. */
  public double call(Frame frame) {
    frame.outputs[Slots.RESULT] = 0;
    code.accept(frame.numbers, frame.references);
    return frame.outputs[Slots.RESULT];
  }

  /** Runs a sampling routine, and returns all its outputs. */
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
