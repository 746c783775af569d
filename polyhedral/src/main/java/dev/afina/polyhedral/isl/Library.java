package dev.afina.polyhedral.isl;

import dev.afina.ir.MissingLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Calls isl's functions by name. A signature follows from the Java types of the first call. */
@SuppressWarnings("restricted")
final class Library {
  private static final String FILE = "libisl.so.23";

  /** Shared by all contexts, since linking a function can take longer than a whole analysis. */
  private static final Map<String, MethodHandle> LINKED = new ConcurrentHashMap<>();

  MemorySegment pointer(String function, Object... arguments) {
    return (MemorySegment) call(function, ValueLayout.ADDRESS, arguments);
  }

  int integer(String function, Object... arguments) {
    return (int) call(function, ValueLayout.JAVA_INT, arguments);
  }

  long longInteger(String function, Object... arguments) {
    return (long) call(function, ValueLayout.JAVA_LONG, arguments);
  }

  double real(String function, Object... arguments) {
    return (double) call(function, ValueLayout.JAVA_DOUBLE, arguments);
  }

  /** Calls a function that returns nothing, or nothing of use. */
  void run(String function, Object... arguments) {
    call(function, null, arguments);
  }

  static String text(MemorySegment characters) {
    return characters.reinterpret(Long.MAX_VALUE).getString(0);
  }

  private static Object call(String function, @Nullable MemoryLayout result, Object[] arguments) {
    try (Arena strings = Arena.ofConfined()) {
      Object[] passed = new Object[arguments.length];
      for (int k = 0; k < passed.length; k++) {
        passed[k] =
            switch (arguments[k]) {
              case String text -> strings.allocateFrom(text);
              case Handle handle -> handle.borrow();
              case Object other -> other;
            };
      }
      return LINKED
          .computeIfAbsent(function, _ -> link(function, result, passed))
          .invokeExact(passed);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new IllegalStateException(function, impossible);
    }
  }

  /** A handle that takes the arguments as an array, and returns an object. */
  private static MethodHandle link(
      String function, @Nullable MemoryLayout result, Object[] arguments) {
    MemoryLayout[] layouts =
        Arrays.stream(arguments)
            .map(argument ->
                argument instanceof Integer ? ValueLayout.JAVA_INT : ValueLayout.ADDRESS)
            .toArray(MemoryLayout[]::new);
    return Linker.nativeLinker()
        .downcallHandle(
            symbols().findOrThrow(function),
            result == null
                ? FunctionDescriptor.ofVoid(layouts)
                : FunctionDescriptor.of(result, layouts))
        .asType(MethodType.genericMethodType(layouts.length))
        .asSpreader(Object[].class, layouts.length);
  }

  /** The copy that a release archive brings, or else the system's. */
  private static SymbolLookup symbols() {
    String own = System.getProperty("afina.libraries");
    try {
      if (own == null) {
        return SymbolLookup.libraryLookup(FILE, Arena.global());
      }
      // isl names GMP without a path, and so gets the one that is loaded.
      var _ = SymbolLookup.libraryLookup(Path.of(own, "libgmp.so.10"), Arena.global());
      return SymbolLookup.libraryLookup(Path.of(own, FILE), Arena.global());
    } catch (IllegalArgumentException missing) {
      throw new MissingLibrary(FILE, missing);
    }
  }
}
