package dev.afina.loops.liveness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.build.Source;
import dev.afina.build.SourceProgram;
import dev.afina.build.Toolchain;
import dev.afina.frontend.Language;
import dev.afina.frontend.LineFilter;
import dev.afina.loops.FrontEnds;
import dev.afina.transform.program.CallGraph;
import dev.afina.transform.program.Outline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads all that a program compiles, for its {@link CallGraph}. */
public final class ProgramOutline {

  private static final Pattern LIBRARY = Pattern.compile("(?s).*\\.(a|la|so(\\.\\d+)*)");
  private static final Pattern HEADER = Pattern.compile("(?is).*\\.(h|hh|hpp|hxx|inc|fh)");

  /** What Fortran compilers add to a name for the linker. */
  private static final Pattern DECORATION = Pattern.compile("^.*_(mod|mp)_|_+$");

  private ProgramOutline() {}

  /** Empty if there was no time to read it all. */
  public static Optional<CallGraph> of(SourceProgram program, BooleanSupplier hasTime)
      throws IOException {
    Map<Path, Outline> outlines = new HashMap<>();
    for (Source source :
        program.sources().stream().filter(each -> each.language() != Language.CXX).toList()) {
      if (!hasTime.getAsBoolean()) {
        return Optional.empty();
      }
      FrontEnds.of(source.language())
          .read(source.file(), source.compilation(), LineFilter.NO_LOOPS)
          .outline()
          .get()
          .ifPresent(outline -> outlines.put(source.path(), outline));
    }
    return Optional.of(
        new CallGraph(
            outlines, namedOutside(program, outlines.keySet()).or(namedInBothLanguages(outlines))));
  }

  /** C and Fortran spell one symbol in two ways, so the graph would not link its uses. */
  static Predicate<String> namedInBothLanguages(Map<Path, Outline> outlines) {
    Map<String, Set<Language>> languages = new HashMap<>();
    outlines.forEach((file, outline) ->
        Stream.of(
                outline.variables().stream(),
                outline.procedures().stream().map(Outline.Procedure::name),
                outline.mentions().stream().map(Outline.Mention::name))
            .flatMap(names -> names)
            .forEach(name ->
                languages
                    .computeIfAbsent(stem(name), _ -> EnumSet.noneOf(Language.class))
                    .add(Language.of(file))));
    return name -> languages.getOrDefault(stem(name), Set.of()).size() > 1;
  }

  private static String stem(String name) {
    return DECORATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static Predicate<String> namedOutside(SourceProgram program, Set<Path> outlined)
      throws IOException {
    List<Path> unread =
        new ArrayList<>(
            program.toolchain().calls().stream()
                .map(Toolchain.Call::source)
                .filter(file -> !outlined.contains(file))
                .toList());
    boolean makesLibrary =
        program.observedBuild().stream()
            .flatMap(build -> Stream.concat(build.objects().stream(), build.programs().stream()))
            .anyMatch(LIBRARY.asMatchPredicate());
    if (makesLibrary || !program.frozen().keySet().containsAll(unread)) {
      return _ -> true;
    }
    if (!unread.isEmpty()) {
      program.frozen().keySet().stream()
          .filter(file -> HEADER.matcher(file.toString()).matches())
          .forEach(unread::add);
    }
    StringBuilder text = new StringBuilder();
    for (Path file : unread) {
      text.append(
          Files.readString(program.frozen().getOrDefault(file, file), ISO_8859_1)
              .toLowerCase(Locale.ROOT));
    }
    // A linker's name for a Fortran one has more before and after it.
    return name -> text.indexOf(name.toLowerCase(Locale.ROOT)) >= 0;
  }
}
