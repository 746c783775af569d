package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.parse.CompilerInfo;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds headers, and tells which of them may have other contents in another build. */
record HeaderSearch(CompilerInfo compiler) {
  private static final Pattern STANDARD =
      Pattern.compile(
          """
          ( std\\w+ | assert | complex | ctype | errno | fenv | float | inttypes | iso646 | limits
          | locale | (tg)?math | setjmp | signal | strings? | threads | time | [uw]char | wctype
          | alloca | dirent | dlfcn | fcntl | features | getopt | malloc | memory | omp | pthread
          | sched | unistd | \\w*intrin | arm_\\w+ | (sys|bits|linux|asm|net\\w*|arpa)/.* ) \\.h
          """,
          Pattern.COMMENTS);
  private static final Pattern GENERATED_NAME = Pattern.compile("(?i).*(conf(ig|[^a-z])|cfg).*");
  private static final Pattern GENERATED_NOTE =
      Pattern.compile("(?i)generated|do not edit|written by (configure|cmake|make)");
  private static final List<String> TEMPLATE_SUFFIXES =
      List.of(".in", ".cmake", ".cmake.in", ".cmakein");

  /** Whether the header at {@code path}, which is included as {@code name}, is the C library's. */
  boolean isStandard(String name, Path path) {
    return STANDARD.matcher(name).matches() && isInstalled(path);
  }

  /** Whether the compiler finds it without a -I flag. */
  boolean isInstalled(Path path) {
    Set<Path> named =
        compiler.valuesOf("-I").stream()
            .map(folder -> compiler.directory().resolve(folder).normalize())
            .collect(Collectors.toSet());
    return compiler.includePath().stream()
        .map(Path::of)
        .anyMatch(folder ->
            path.startsWith(folder)
                && (!named.contains(folder) || folder.startsWith("/usr/include")));
  }

  /** Where the compiler would find {@code name}, if {@code includer} asked for it. */
  Optional<Path> find(String name, Path includer) {
    return Stream.concat(
            Stream.of(includer.resolveSibling(".").toString()),
            Stream.concat(compiler.quotedPath().stream(), compiler.includePath().stream()))
        .map(folder -> new File(folder, name))
        .filter(File::isFile)
        .findFirst()
        .map(file -> file.toPath().normalize());
  }

  /**
   * Whether {@code header} looks generated or configured, so that it may differ in another build.
   *
   * @param preamble the comments before its first token
   */
  boolean isGenerated(Path header, String preamble, Path includer) {
    String name = header.getFileName().toString();
    return GENERATED_NAME.matcher(name).matches()
        || GENERATED_NOTE.matcher(preamble).find()
        || TEMPLATE_SUFFIXES.stream()
            .flatMap(suffix ->
                Stream.of(header, includer).map(place -> place.resolveSibling(name + suffix)))
            .anyMatch(Files::exists)
        || (!header.equals(includer.resolveSibling(name))
            && !isInstalled(header)
            && hasSameNameInSibling(header));
  }

  /** Whether a sibling folder has a header of the same name, so that -I chooses between them. */
  private static boolean hasSameNameInSibling(Path header) {
    File[] folders = header.resolveSibling("..").toFile().listFiles(File::isDirectory);
    return folders != null
        && Arrays.stream(folders)
                .filter(folder -> new File(folder, header.getFileName().toString()).isFile())
                .count()
            > 1;
  }
}
