package dev.afina.agent.chunk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reflects on the program's classes, opening modules as needed. It initializes no class. */
public final class ReflectiveAccess {
  private final Instrumentation jvm;
  private @Nullable Consumer<AccessibleObject> opener;

  public ReflectiveAccess(Instrumentation jvm) {
    this.jvm = jvm;
  }

  public boolean isInitialized(Class<?> type) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
    return !(Boolean)
        opened(unsafe.getMethod("shouldBeInitialized", Class.class))
            .invoke(opened(unsafe.getMethod("getUnsafe")).invoke(null), type);
  }

  Field field(Class<?> owner, String name) throws ReflectiveOperationException {
    return opened(owner.getDeclaredField(name));
  }

  private <T extends AccessibleObject & Member> T opened(T member)
      throws ReflectiveOperationException {
    Class<?> type = member.getDeclaringClass();
    Module own = opener().getClass().getModule();
    if (!type.getModule().isOpen(type.getPackageName(), own)) {
      jvm.redefineModule(
          type.getModule(),
          Set.of(),
          Map.of(),
          Map.of(type.getPackageName(), Set.of(own)),
          Set.of(),
          Map.of());
    }
    opener().accept(member);
    return member;
  }

  @SuppressWarnings("unchecked") // That is what an Opener is.
  private synchronized Consumer<AccessibleObject> opener() throws ReflectiveOperationException {
    if (opener == null) {
      try (InputStream file =
          requireNonNull(ReflectiveAccess.class.getResourceAsStream("Opener.class"))) {
        opener =
            (Consumer<AccessibleObject>)
                Routine.define(file.readAllBytes()).getConstructor().newInstance();
      } catch (IOException unreadable) {
        throw new ClassNotFoundException("Opener", unreadable);
      }
    }
    return opener;
  }
}
