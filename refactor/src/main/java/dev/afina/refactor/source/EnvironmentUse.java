package dev.afina.refactor.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.afina.frontend.FileCache;
import dev.afina.frontend.FolderListing;
import dev.afina.frontend.SourceUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds out whether a program sets a floating-point mode or reads an exception flag. */
final class EnvironmentUse {
  private static final Pattern FLAG =
      Pattern.compile(
          "-frounding-math|-ffp-model=strict|-fp-model=strict|-ffp-exception-behavior=strict");
  private static final Pattern CALL =
      Pattern.compile(
          """
          \\b( fe(setround|setenv|setmode|updateenv|testexcept|getexceptflag|enableexcept)
          | _MM_SET_\\w+_MODE | _mm_setcsr
          | (?i: ieee_(set_\\w+_mode|set_modes|set_status|get_flag) ) )(?=\\s*\\()
          """,
          Pattern.COMMENTS);
  private static final Pattern SOURCE =
      Pattern.compile("(?i).*\\.(c|cc|cpp|cxx|h|hpp|inc|f|for|ftn|fpp|f\\d\\d)");

  private static final Pattern MAIN =
      Pattern.compile("(?m)^(int[ \\t]+)?main[ \\t]*\\(|^[ \\t]*(?i:program)[ \\t]+\\w");

  /** An editor asks at every loop. */
  private static final FileCache<Optional<Use>> USES = new FileCache<>();

  private record Use(String call, boolean inMainFile) {}

  private EnvironmentUse() {}

  /** What shows it, in the flags of {@code unit} or in a file of its project. */
  static Optional<String> of(SourceUnit unit) throws IOException {
    Optional<String> near =
        unit.compilation().flags().stream()
            .filter(FLAG.asMatchPredicate())
            .map(flag -> "it is built with " + flag)
            .findFirst()
            .or(() -> useIn(unit.file().text()).map(use -> "this file calls " + use.call()));
    if (near.isPresent()) {
      return near;
    }
    boolean hasMain = MAIN.matcher(unit.file().text()).find();
    for (Path file : otherSources(unit)) {
      Optional<Use> use =
          USES.get(file, () -> useIn(Files.readString(file, ISO_8859_1)))
              // Two main files belong to different programs.
              .filter(found -> !(hasMain && found.inMainFile()));
      if (use.isPresent()) {
        return Optional.of(file.getFileName() + " calls " + use.get().call());
      }
    }
    return Optional.empty();
  }

  private static Optional<Use> useIn(String text) {
    return CALL.matcher(text)
        .results()
        .findFirst()
        .map(call -> new Use(call.group(), MAIN.matcher(text).find()));
  }

  private static Set<Path> otherSources(SourceUnit unit) throws IOException {
    Path own = unit.file().location().toAbsolutePath();
    Path home = requireNonNull(own.getParent());
    Set<Path> files = new LinkedHashSet<>(sourcesIn(home).files());
    for (Path folder :
        FolderListing.ofProject(home, unit.compilation().directory(), EnvironmentUse::sourcesIn)) {
      files.addAll(sourcesIn(folder).files());
    }
    files.remove(own);
    return files;
  }

  private static FolderListing sourcesIn(Path folder) throws IOException {
    return Files.isDirectory(folder) && Files.isReadable(folder)
        ? FolderListing.list(folder, file -> SOURCE.matcher(file.toString()).matches())
        : new FolderListing(List.of(), List.of());
  }
}
