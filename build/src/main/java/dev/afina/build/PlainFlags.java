package dev.afina.build;

import dev.afina.exec.process.Shell;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.SourceKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A winner's compilers and flags as lines for the project's own Makefile or CMakeLists.txt. */
public final class PlainFlags {
  private static final String INDENT = "  ";

  private final AddedFlags added;
  private final ObservedBuild build;
  private final SortedSet<SourceKind> kinds;

  private PlainFlags(AddedFlags added, ObservedBuild build) {
    this.added = added;
    this.build = build;
    kinds =
        build.compiled().stream()
            .flatMap(source -> SourceKind.of(Path.of(source)).stream())
            .collect(Collectors.toCollection(TreeSet::new));
  }

  /** A sentence, and indented below it the lines to paste. All paths must be absolute. */
  public static List<String> of(
      CompilerSettings settings, ObservedBuild build, Path root, Path hugePages) {
    PlainFlags flags = new PlainFlags(new SettingsFlags(root, hugePages).of(settings), build);
    if (!build.cmakeFolders().isEmpty()) {
      return flags.forCMake();
    }
    return build.line().matches("(?s).*\\bg?make\\b.*") ? flags.forMake() : flags.forAnyBuild();
  }

  private List<String> forAnyBuild() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Without `afina build`: give your build these, after its own flags, and build afresh.");
    added
        .compilers()
        .forEach(
            (kind, compiler) -> lines.add(INDENT + kind.language() + " compiler: " + compiler));
    for (SourceKind kind : kinds) {
      if (!added.compiling(kind).isEmpty()) {
        lines.add(INDENT + kind.language() + " flags: " + Shell.line(added.compiling(kind)));
      }
    }
    if (!linking().isEmpty()) {
      lines.add(INDENT + "Link flags: " + Shell.line(linking()));
    }
    return lines;
  }

  /** {@code override} has a line hold even if the build line sets the variable. */
  private List<String> forMake() {
    List<String> lines = new ArrayList<>();
    lines.add("Without `afina build`: end your Makefile with these lines, and build afresh.");
    added
        .compilers()
        .forEach((kind, compiler) -> {
          if (build.wrapped().contains(kind)) {
            new TreeMap<>(Shims.forWrappers(Map.of(kind, compiler)))
                .keySet()
                .forEach(name -> lines.add(INDENT + "export " + name + " = " + compiler));
          } else {
            lines.add(
                INDENT
                    + "override %s := %s $(filter -%%,$(%1$s))"
                        .formatted(kind.compilerVariable(), compiler));
          }
        });
    kinds.forEach(kind -> append(lines, kind.flagsVariable(), added.compiling(kind)));
    append(lines, "LDFLAGS", linking());
    return lines;
  }

  private static void append(List<String> lines, String variable, List<String> flags) {
    if (!flags.isEmpty()) {
      String words = Shell.line(flags).replace("$", "$$").replace("#", "\\#");
      lines.add(INDENT + "override " + variable + " += " + words);
    }
  }

  private List<String> forCMake() {
    List<String> lines = new ArrayList<>();
    lines.add("Without `afina build`: begin CMakeLists.txt with these lines, and build afresh.");
    added
        .compilers()
        .forEach((kind, compiler) ->
            lines.add(INDENT + "set(CMAKE_%s_COMPILER %s)".formatted(cmakeName(kind), compiler)));
    for (SourceKind kind : kinds) {
      if (!added.compiling(kind).isEmpty()) {
        lines.add(
            INDENT
                + "add_compile_options(\"$<$<COMPILE_LANGUAGE:%s>:%s>\")"
                    .formatted(cmakeName(kind), cmakeWords(added.compiling(kind))));
      }
    }
    if (!linking().isEmpty()) {
      lines.add(INDENT + "add_link_options(\"" + cmakeWords(linking()) + "\")");
    }
    return lines;
  }

  private static String cmakeName(SourceKind kind) {
    return kind == SourceKind.FORTRAN ? "Fortran" : kind.name();
  }

  /** As one group, in which CMake drops no word that comes twice. */
  private static String cmakeWords(List<String> flags) {
    return "SHELL:" + Shell.line(flags).replaceAll("[\\\\\"$]", "\\\\$0");
  }

  /** The compiler of Fortran links, or else that of C++. */
  private List<String> linking() {
    List<String> own = kinds.isEmpty() ? List.of() : added.compiling(kinds.getLast());
    return Stream.concat(own.stream(), added.link().stream()).toList();
  }
}
