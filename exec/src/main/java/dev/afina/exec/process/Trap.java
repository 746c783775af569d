package dev.afina.exec.process;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;

/**
 * Handles a signal until it is closed. The JDK's only means for that is {@code sun.misc.Signal},
 * which JEP 260 keeps, but which javac will not compile against without a warning.
 */
final class Trap implements AutoCloseable {
  private final String signal;
  private final Object earlier;

  Trap(String signal, Runnable action) {
    this.signal = signal;
    earlier =
        install(
            Proxy.newProxyInstance(
                Trap.class.getClassLoader(),
                new Class<?>[] {type("SignalHandler")},
                (_, _, _) -> {
                  action.run();
                  return null;
                }));
  }

  /** Returns the handler that it replaces. */
  private Object install(Object handler) {
    try {
      return type("Signal")
          .getMethod("handle", type("Signal"), type("SignalHandler"))
          .invoke(null, type("Signal").getConstructor(String.class).newInstance(signal), handler);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("cannot handle SIG" + signal, missing);
    }
  }

  private static Class<?> type(String name) {
    return requireNonNull(
        Class.forName(
            ModuleLayer.boot().findModule("jdk.unsupported").orElseThrow(), "sun.misc." + name));
  }

  @Override
  public void close() {
    install(earlier);
  }
}
