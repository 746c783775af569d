package dev.afina.source.fortran.scope;

import dev.afina.source.fortran.parse.Names;
import dev.afina.source.fortran.scan.Dialect;
import dev.afina.source.fortran.scan.ScannedFile;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.FileMemo;
import dev.afina.source.read.Folder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is known of the files that may define modules, so that each is read once for all users. */
public final class ModuleFiles {
  private static final long LARGEST_BYTES = 8 << 20;

  /** After the name may come a comment, another statement, or a card's sequence number. */
  private static final Pattern HEADING =
      Pattern.compile(
          "(?im)^[ \\t\\xef\\xbb\\xbf]*+(?:module[ \\t]++|submodule["
              + " \\t]*\\(\\s*([\\w$]+)[^)]*\\)\\s*)([\\w$]++)[ \\t]*+(?:[!;\\r]|$|\\w{8}\\s*$)");

  private final FileMemo<Folder> folders = new FileMemo<>();
  private final FileMemo<Set<String>> headings = new FileMemo<>();
  private final FileMemo<ScannedFile> scans = new FileMemo<>(ScannedFile::included);

  Folder folder(Path path) throws IOException {
    return folders.get(
        path,
        () ->
            Files.isDirectory(path) && Files.isReadable(path)
                ? Folder.list(path, Dialect::isFortran)
                : new Folder(List.of(), List.of()));
  }

  /** The modules that {@code file} seems to define, and its submodules as {@code module:name}. */
  Set<String> definedIn(Path file) throws IOException {
    return headings.get(
        file,
        () ->
            HEADING
                .matcher(text(file))
                .results()
                .map(ModuleFiles::name)
                .collect(Collectors.toUnmodifiableSet()));
  }

  private static String name(MatchResult heading) {
    return Names.key((heading.group(1) == null ? "" : heading.group(1) + ":") + heading.group(2));
  }

  ScannedFile scanned(Path file, Compilation compilation) throws IOException {
    List<String> options =
        Stream.of(
                compilation.compiler(),
                compilation.flags(),
                List.of(compilation.directory().toString()))
            .flatMap(List::stream)
            .toList();
    return scans.get(file, options, () -> ScannedFile.of(file, text(file), compilation));
  }

  private static String text(Path file) throws IOException {
    boolean isSource =
        Dialect.isFortran(file)
            && Files.isRegularFile(file)
            && Files.isReadable(file)
            && Files.size(file) <= LARGEST_BYTES;
    return isSource ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
  }
}
