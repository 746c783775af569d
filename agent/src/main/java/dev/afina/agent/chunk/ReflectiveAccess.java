package dev.afina.agent.chunk;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;

/** Reflects on the program's classes, opening modules as needed. It initializes no class. */
public record ReflectiveAccess(Instrumentation jvm) {
  private static final Module OWN = ReflectiveAccess.class.getModule();

  public boolean isInitialized(Class<?> type) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
    open(unsafe);
    return !(Boolean)
        unsafe
            .getMethod("shouldBeInitialized", Class.class)
            .invoke(unsafe.getMethod("getUnsafe").invoke(null), type);
  }

  Field field(Class<?> owner, String name) throws NoSuchFieldException {
    open(owner);
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private void open(Class<?> type) {
    if (!type.getModule().isOpen(type.getPackageName(), OWN)) {
      jvm.redefineModule(
          type.getModule(),
          Set.of(),
          Map.of(),
          Map.of(type.getPackageName(), Set.of(OWN)),
          Set.of(),
          Map.of());
    }
  }
}
