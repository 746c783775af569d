package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.FileCache;
import dev.afina.frontend.FolderListing;
import dev.afina.frontend.Language;
import dev.afina.frontend.fortran.scan.ScannedFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Caches the files that may define modules and functions, so that each is read only once. */
public final class ModuleFiles {
  private static final long LARGEST_BYTES = 8 << 20;
  private static final Duration INDEX_LIFETIME = Duration.ofSeconds(2);

  private final FileCache<FolderListing> folders = new FileCache<>();
  private final FileCache<Set<String>> headings = new FileCache<>();
  private final FileCache<ScannedFile> scans = new FileCache<>(ScannedFile::included);
  private @Nullable Program program;

  private record Program(Compilation compilation, Map<String, Set<Path>> index, long madeAt) {
    boolean serves(Compilation other) {
      return System.nanoTime() - madeAt < INDEX_LIFETIME.toNanos()
          && compilation.companions().equals(other.companions())
          && compilation.directory().equals(other.directory());
    }
  }

  FolderListing folder(Path path) throws IOException {
    return folders.get(
        path,
        () ->
            Files.isDirectory(path) && Files.isReadable(path)
                ? FolderListing.list(path, Language::isFortran)
                : new FolderListing(List.of(), List.of()));
  }

  /** Maps each name that {@link UnitScanner} finds in {@code files} to the files that define it. */
  Map<String, Set<Path>> index(List<Path> files) throws IOException {
    Map<String, Set<Path>> definers = new HashMap<>();
    for (Path file : files) {
      for (String name : headings.get(file, () -> UnitScanner.in(text(file)))) {
        definers
            .computeIfAbsent(name, _ -> new LinkedHashSet<>())
            .add(file.toAbsolutePath().normalize());
      }
    }
    return definers;
  }

  /**
   * As {@link #index}, for the files of one program. Every one of them asks for it, so the result
   * is reused for a few seconds without checking the files again.
   */
  synchronized Map<String, Set<Path>> indexOfProgram(Compilation compilation) throws IOException {
    if (program == null || !program.serves(compilation)) {
      List<Path> files =
          compilation.companions().stream().map(compilation.directory()::resolve).toList();
      program = new Program(compilation, index(files), System.nanoTime());
    }
    return program.index();
  }

  ScannedFile scanned(Path file, Compilation compilation) throws IOException {
    List<String> options =
        Stream.of(
                compilation.compiler(),
                compilation.flags(),
                List.of(compilation.directory().toString()))
            .flatMap(List::stream)
            .toList();
    return scans.get(file, options, () -> scan(file, text(file), compilation));
  }

  /** Scans {@code text}. Include files that the flags do not find are looked for in the project. */
  public ScannedFile scan(Path file, String text, Compilation compilation) throws IOException {
    ScannedFile scanned = ScannedFile.of(file, text, compilation);
    if (scanned.isWhole()) {
      return scanned;
    }
    List<Path> includePath = scanned.dialect().includeDirectories();
    List<String> more =
        new ProjectTree(this, compilation, includePath.getFirst().normalize())
            .foldersIncludedBy(text, includePath).stream().map(folder -> "-I" + folder).toList();
    return more.isEmpty() ? scanned : ScannedFile.of(file, text, compilation.withFlags(more));
  }

  private static String text(Path file) throws IOException {
    boolean isSource =
        Language.isFortran(file)
            && Files.isRegularFile(file)
            && Files.isReadable(file)
            && Files.size(file) <= LARGEST_BYTES;
    return isSource ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
  }
}
