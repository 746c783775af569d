package dev.afina.frontend.cxx.clang;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Calls libclang. A structure is an array of its 64-bit words, and a pointer is a long. */
@SuppressWarnings("restricted")
public final class Libclang {
  static final int CURSOR = 4;
  static final int TYPE = 3;
  static final int LOCATION = 3;
  static final int RANGE = 3;
  private static final int STRING = 2;

  /** Release 17 was the first to name the operator of an expression. */
  private static final int OLDEST = 17;

  private static final int NEWEST = 30;
  private static final int CONTINUE = 1;
  private static final Linker LINKER = Linker.nativeLinker();
  private static final Optional<Libclang> INSTALLED = load();

  private final SymbolLookup symbols;
  private final Map<String, MethodHandle> handles = new ConcurrentHashMap<>();
  private final ThreadLocal<MemorySegment> result =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(JAVA_LONG, CURSOR));
  private final ThreadLocal<List<long[]>> visited = ThreadLocal.withInitial(ArrayList::new);
  private final MemorySegment childVisitor;
  private final MemorySegment fieldVisitor;
  private final MemorySegment inclusionVisitor;

  private Libclang(SymbolLookup symbols) {
    this.symbols = symbols;
    // Its handlers for crashes would take the signals that the JVM lives on.
    try (Arena arena = Arena.ofConfined()) {
      integer(
          "setenv",
          arena.allocateFrom("LIBCLANG_DISABLE_CRASH_RECOVERY"),
          arena.allocateFrom("1"),
          1);
    }
    childVisitor =
        upcall(
            "visitChild", FunctionDescriptor.of(JAVA_INT, words(CURSOR), words(CURSOR), JAVA_LONG));
    fieldVisitor = upcall("visitField", FunctionDescriptor.of(JAVA_INT, words(CURSOR), JAVA_LONG));
    inclusionVisitor =
        upcall(
            "visitInclusion", FunctionDescriptor.ofVoid(JAVA_LONG, ADDRESS, JAVA_INT, JAVA_LONG));
  }

  /** The newest that the loader finds. */
  public static Optional<Libclang> installed() {
    return INSTALLED;
  }

  private static Optional<Libclang> load() {
    return Stream.concat(
            IntStream.iterate(NEWEST, release -> release >= OLDEST, release -> release - 1)
                .boxed()
                .flatMap(release ->
                    Stream.of("libclang-%d.so.1", "libclang.so.%d", "libclang.so.%d.1")
                        .map(name -> name.formatted(release))),
            Stream.of("libclang.so.13", "libclang.so"))
        .flatMap(name -> open(name).stream())
        .filter(library -> library.find("clang_getCursorBinaryOperatorKind").isPresent())
        .findFirst()
        .map(library -> new Libclang(library.or(LINKER.defaultLookup())));
  }

  private static Optional<SymbolLookup> open(String name) {
    try {
      return Optional.of(SymbolLookup.libraryLookup(name, Arena.global()));
    } catch (IllegalArgumentException missing) {
      return Optional.empty();
    }
  }

  public String version() {
    return string("clang_getClangVersion");
  }

  private static MemoryLayout words(int count) {
    return MemoryLayout.structLayout(MemoryLayout.sequenceLayout(count, JAVA_LONG));
  }

  int integer(String function, Object... arguments) {
    return (int) call(function, JAVA_INT, arguments);
  }

  boolean test(String function, Object... arguments) {
    return integer(function, arguments) != 0;
  }

  long word(String function, Object... arguments) {
    return (long) call(function, JAVA_LONG, arguments);
  }

  double real(String function, Object... arguments) {
    return (double) call(function, JAVA_DOUBLE, arguments);
  }

  /** A function without a result leaves some number in the register of one. */
  void run(String function, Object... arguments) {
    integer(function, arguments);
  }

  long[] structure(int length, String function, Object... arguments) {
    return ((MemorySegment) call(function, words(length), arguments)).toArray(JAVA_LONG);
  }

  String string(String function, Object... arguments) {
    long[] string = structure(STRING, function, arguments);
    long bytes = word("clang_getCString", string);
    String text =
        bytes == 0
            ? ""
            : MemorySegment.ofAddress(bytes).reinterpret(Integer.MAX_VALUE).getString(0);
    run("clang_disposeString", string);
    return text;
  }

  private Object call(String function, MemoryLayout returned, Object[] arguments) {
    MethodHandle handle =
        handles.computeIfAbsent(function, _ -> link(function, returned, arguments));
    List<Object> all = new ArrayList<>();
    if (returned instanceof GroupLayout) {
      all.add(SegmentAllocator.prefixAllocator(result.get()));
    }
    for (Object argument : arguments) {
      all.add(argument instanceof long[] structure ? MemorySegment.ofArray(structure) : argument);
    }
    try {
      return (Object) handle.invokeExact(all.toArray());
    } catch (RuntimeException | Error failure) {
      throw failure;
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private MethodHandle link(String function, MemoryLayout returned, Object[] arguments) {
    MemoryLayout[] layouts =
        Arrays.stream(arguments)
            .map(argument ->
                switch (argument) {
                  case long[] structure -> words(structure.length);
                  case Integer _ -> JAVA_INT;
                  case Long _ -> JAVA_LONG;
                  default -> ADDRESS;
                })
            .toArray(MemoryLayout[]::new);
    MethodHandle handle =
        LINKER.downcallHandle(
            symbols.findOrThrow(function), FunctionDescriptor.of(returned, layouts));
    int count = handle.type().parameterCount();
    return handle.asType(MethodType.genericMethodType(count)).asSpreader(Object[].class, count);
  }

  private MemorySegment upcall(String method, FunctionDescriptor descriptor) {
    try {
      return LINKER.upcallStub(
          MethodHandles.lookup().bind(this, method, descriptor.toMethodType()),
          descriptor,
          Arena.global());
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(method, missing);
    }
  }

  List<long[]> children(long[] cursor) {
    return collect("clang_visitChildren", cursor, childVisitor);
  }

  List<long[]> fields(long[] type) {
    return collect("clang_Type_visitFields", type, fieldVisitor);
  }

  /**
   * For each file its handle, and then the location of the main file's #include that leads to it.
   */
  List<long[]> inclusions(long unit) {
    return collect("clang_getInclusions", unit, inclusionVisitor);
  }

  private List<long[]> collect(String function, Object root, MemorySegment visitor) {
    visited.get().clear();
    run(function, root, visitor, 0L);
    return List.copyOf(visited.get());
  }

  int visitChild(MemorySegment cursor, MemorySegment parent, long data) {
    return visitField(cursor, data);
  }

  int visitField(MemorySegment cursor, long data) {
    visited.get().add(cursor.toArray(JAVA_LONG));
    return CONTINUE;
  }

  void visitInclusion(long file, MemorySegment stack, int depth, long data) {
    long[] all = stack.reinterpret((long) depth * LOCATION * Long.BYTES).toArray(JAVA_LONG);
    visited
        .get()
        .add(
            LongStream.concat(
                    LongStream.of(file),
                    Arrays.stream(all).skip(Math.max(0, all.length - LOCATION)))
                .toArray());
  }
}
