package dev.afina.frontend.cxx.clang;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.FilePaths;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A file with all that it includes, as clang has parsed it. Not thread-safe. */
@SuppressWarnings("restricted")
public final class TranslationUnit {
  /** A record of the preprocessor's work, and no stop at a fatal error. */
  private static final int OPTIONS = 0x01 | 0x200;

  private static final int ERROR = 3;
  private static final Cleaner CLEANER = Cleaner.create();

  /** The collector does not see clang's memory, so it is called when so many units are alive. */
  private static final int MOST_ALIVE = 6;

  private static final AtomicInteger ALIVE = new AtomicInteger();

  private final Libclang clang;
  private final long handle;
  private final SourceFile target;
  private final Path main;
  private final Path directory;
  private final MemorySegment slots = Arena.ofAuto().allocate(JAVA_LONG, 2);
  private final Map<List<Long>, Cursor> cursors = new HashMap<>();
  private final Map<List<Long>, CxxType> types = new HashMap<>();
  private final Map<Long, Path> paths = new HashMap<>();
  private final Map<Path, Long> files = new LinkedHashMap<>();
  private final Map<Path, Integer> includedAt = new HashMap<>();
  private final Map<Path, SourceFile> texts = new HashMap<>();

  /**
   * Parses {@code main}, which is {@code target} or includes it, with the target's text as it is
   * given.
   */
  public TranslationUnit(
      Libclang clang, Path main, SourceFile target, Path directory, List<String> flags)
      throws IOException {
    this.clang = clang;
    this.target = target;
    this.main = main.normalize();
    this.directory = directory;
    if (ALIVE.incrementAndGet() > MOST_ALIVE) {
      System.gc();
    }
    long index = clang.word("clang_createIndex", 0, 0);
    long parsed;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment words = arena.allocate(ADDRESS, flags.size());
      IntStream.range(0, flags.size())
          .forEach(at -> words.setAtIndex(ADDRESS, at, arena.allocateFrom(flags.get(at))));
      MemorySegment unsaved =
          arena.allocateFrom(
              JAVA_LONG,
              arena.allocateFrom(targetPath().toString()).address(),
              arena.allocateFrom(target.text(), ISO_8859_1).address(),
              target.text().length());
      parsed =
          clang.word(
              "clang_parseTranslationUnit",
              index,
              arena.allocateFrom(this.main.toString()),
              words,
              flags.size(),
              unsaved,
              1,
              OPTIONS);
    }
    handle = parsed;
    CLEANER.register(
        this,
        () -> {
          clang.run("clang_disposeTranslationUnit", parsed);
          clang.run("clang_disposeIndex", index);
          ALIVE.decrementAndGet();
        });
    if (parsed == 0) {
      throw new IOException(
          "libclang could not parse " + main + " with " + String.join(" ", flags));
    }
    texts.put(targetPath(), target);
    for (long[] inclusion : clang.inclusions(handle)) {
      Path file = pathOf(inclusion[0]);
      files.putIfAbsent(file, inclusion[0]);
      includedAt.putIfAbsent(
          file,
          inclusion.length == 1
              ? 0
              : point(Arrays.copyOfRange(inclusion, 1, inclusion.length)).start());
    }
  }

  Libclang clang() {
    return clang;
  }

  public SourceFile target() {
    return target;
  }

  /** The target, as spans name it. */
  public Path targetPath() {
    return target.location().normalize();
  }

  public Path main() {
    return main;
  }

  /** The declarations at file scope, outside system headers. */
  public List<Cursor> declarations() {
    int firstOfPreprocessor = 500;
    int lastOfPreprocessor = 503;
    return clang
        .children(clang.structure(Libclang.CURSOR, "clang_getTranslationUnitCursor", handle))
        .stream()
        .filter(
            words -> (int) words[0] < firstOfPreprocessor || (int) words[0] > lastOfPreprocessor)
        .flatMap(words -> cursor(words).stream())
        .filter(each -> !each.isInSystemHeader())
        .toList();
  }

  /** The main file, and the headers that are not the system's. */
  public List<Path> userFiles() {
    return files.entrySet().stream()
        .filter(file ->
            !clang.test(
                "clang_Location_isInSystemHeader",
                clang.structure(
                    Libclang.LOCATION, "clang_getLocationForOffset", handle, file.getValue(), 0)))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The offset in the main file at which {@code header} is first read. */
  public int includedAt(Path header) {
    return includedAt.getOrDefault(header, Integer.MAX_VALUE);
  }

  /** What the preprocessor has left out of {@code file}. */
  public List<Span> skipped(Path file) {
    long list = clang.word("clang_getSkippedRanges", handle, files.getOrDefault(file, 0L));
    MemorySegment head = MemorySegment.ofAddress(list).reinterpret(2L * Long.BYTES);
    int count = head.get(JAVA_INT, 0);
    long[] ranges =
        head.get(ADDRESS, Long.BYTES)
            .reinterpret((long) count * Libclang.RANGE * Long.BYTES)
            .toArray(JAVA_LONG);
    clang.run("clang_disposeSourceRangeList", list);
    return IntStream.range(0, count)
        .mapToObj(
            at -> span(Arrays.copyOfRange(ranges, at * Libclang.RANGE, (at + 1) * Libclang.RANGE)))
        .toList();
  }

  /** The first error outside system headers. Those inside come from code that only gcc knows. */
  public Optional<String> firstError() {
    for (int at = 0; at < clang.integer("clang_getNumDiagnostics", handle); at++) {
      long diagnostic = clang.word("clang_getDiagnostic", handle, at);
      long[] location =
          clang.structure(Libclang.LOCATION, "clang_getDiagnosticLocation", diagnostic);
      boolean counts =
          clang.integer("clang_getDiagnosticSeverity", diagnostic) >= ERROR
              && !clang.test("clang_Location_isInSystemHeader", location);
      String message = clang.string("clang_getDiagnosticSpelling", diagnostic);
      clang.run("clang_disposeDiagnostic", diagnostic);
      if (counts) {
        Span place = point(location);
        return Optional.of(
            files.containsKey(place.file())
                ? "%s (%s:%d)"
                    .formatted(
                        message,
                        place.file().getFileName(),
                        origin(place.file(), place.start()).line())
                : message);
      }
    }
    return Optional.empty();
  }

  Optional<Cursor> cursor(long[] words) {
    int kind = (int) words[0];
    if (kind >= 70 && kind < 100) {
      return Optional.empty();
    }
    // The first word of a statement is its function, and a declaration's others say how it was
    // found.
    List<Long> key =
        kind >= 100 && kind < 300
            ? List.of(words[2])
            : kind < 40 ? List.of(words[1]) : List.of((long) kind, words[1], words[2]);
    return Optional.of(cursors.computeIfAbsent(key, _ -> new Cursor(this, words)));
  }

  CxxType type(long[] words) {
    long[] canonical = clang.structure(Libclang.TYPE, "clang_getCanonicalType", words);
    return types.computeIfAbsent(
        List.of((long) (int) canonical[0], canonical[1]), _ -> new CxxType(this, canonical, false));
  }

  Span span(long[] range) {
    Span start = point(clang.structure(Libclang.LOCATION, "clang_getRangeStart", range));
    Span end = point(clang.structure(Libclang.LOCATION, "clang_getRangeEnd", range));
    return new Span(
        start.file(),
        start.start(),
        end.file().equals(start.file()) ? Math.max(start.start(), end.start()) : start.start());
  }

  private Span point(long[] location) {
    clang.run("clang_getExpansionLocation", location, slots, 0L, 0L, slots.asSlice(Long.BYTES));
    int offset = slots.get(JAVA_INT, Long.BYTES);
    return new Span(pathOf(slots.get(JAVA_LONG, 0)), offset, offset);
  }

  private Path pathOf(long file) {
    return paths.computeIfAbsent(
        file,
        _ -> {
          Path path = directory.resolve(clang.string("clang_getFileName", file));
          return FilePaths.real(path).equals(FilePaths.real(targetPath()))
              ? targetPath()
              : path.normalize();
        });
  }

  public String textOf(Path file) {
    return file.equals(targetPath()) ? target.text() : sourceOf(file).stored();
  }

  private SourceFile sourceOf(Path file) {
    return texts.computeIfAbsent(
        file,
        _ -> {
          long bytes =
              files.containsKey(file)
                  ? clang.word("clang_getFileContents", handle, files.get(file), slots)
                  : 0;
          return new SourceFile(
              target
                  .path()
                  .resolveSibling(targetPath().resolveSibling("").relativize(file))
                  .normalize(),
              file,
              bytes == 0
                  ? ""
                  : new String(
                      MemorySegment.ofAddress(bytes)
                          .reinterpret(slots.get(JAVA_LONG, 0))
                          .toArray(JAVA_BYTE),
                      ISO_8859_1));
        });
  }

  public Origin origin(Path file, int offset) {
    return sourceOf(file).origin(offset);
  }
}
