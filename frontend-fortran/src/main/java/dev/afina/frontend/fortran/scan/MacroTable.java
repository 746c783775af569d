package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.Reachable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The definitions of a file's macros at each position, in this build and in others. */
final class MacroTable {
  private static final Pattern WORD = Pattern.compile("'[^']*+'?|\"[^\"]*+\"?|\\w++");
  private static final int DEEPEST = 16;
  private static final int LONGEST = 20_000;

  private final Conditionals conditionals;
  private final Map<String, List<MacroDefinition>> byName = new HashMap<>();

  MacroTable(List<Line> lines, Conditionals conditionals, List<String> flags) {
    this.conditionals = conditionals;
    for (String option : Preprocessor.options(flags)) {
      if (option.startsWith("-D")) {
        MacroDefinition.ofOption(option.substring(2)).ifPresent(this::add);
      } else if (option.startsWith("-U")) {
        byName.remove(option.substring(2));
      }
    }
    for (int position = 0; position < lines.size(); position++) {
      if (lines.get(position).isForPreprocessor() && !conditionals.isRepeated(position)) {
        MacroDefinition.of(lines.get(position).text(), position).ifPresent(this::add);
      }
    }
  }

  private void add(MacroDefinition definition) {
    byName.computeIfAbsent(definition.name(), _ -> new ArrayList<>()).add(definition);
  }

  /** All definitions of {@code name}, in all branches, in order. */
  List<MacroDefinition> of(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** The macros in {@code text}, and those in any definition of them. */
  Set<String> usedBy(String text) {
    return byName.isEmpty()
        ? Set.of()
        : Reachable.from(
            macrosIn(text).toList(),
            name ->
                of(name).stream().flatMap(macro -> macro.body().stream()).flatMap(this::macrosIn));
  }

  private Stream<String> macrosIn(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).filter(byName::containsKey);
  }

  /** The definitions that some build may have in force at {@code position}, the latest first. */
  List<MacroDefinition> candidates(String name, int position) {
    List<MacroDefinition> candidates = new ArrayList<>();
    for (MacroDefinition definition : of(name).reversed()) {
      if (definition.position() < position) {
        candidates.add(definition);
        if (isCertain(definition, position)) {
          break;
        }
      }
    }
    return candidates;
  }

  private boolean isCertain(MacroDefinition definition, int position) {
    return definition.position() >= 0 && conditionals.isCertain(definition.position(), position);
  }

  /** Whether an option sets {@code name}, or can override its default. */
  boolean isOverridable(String name, int position) {
    return candidates(name, position).stream()
        .anyMatch(definition -> definition.position() < 0 || isDefault(definition));
  }

  private boolean isDefault(MacroDefinition definition) {
    return definition.body().isPresent()
        && conditionals
            .around(definition.position())
            .flatMap(branch -> branch.group.branches.stream())
            .anyMatch(
                branch -> List.of(branch.condition.split("\\W+", -1)).contains(definition.name()));
  }

  /** The definitions that other builds may have in force at {@code position}. */
  Stream<MacroDefinition> alternatives(String name, int position) {
    List<MacroDefinition> candidates = candidates(name, position);
    if (candidates.isEmpty() || isCertain(candidates.getFirst(), position)) {
      return Stream.empty();
    }
    MacroDefinition earliest = candidates.getLast();
    Stream<MacroDefinition> unwritten =
        isOverridable(name, position)
            ? inForce(name, position).orElse(earliest).replacements()
            : Stream.of(earliest.undefined())
                .filter(_ -> !isCertain(earliest, position) && !coverAllBranches(candidates));
    return Stream.concat(candidates.stream(), unwritten);
  }

  private boolean coverAllBranches(List<MacroDefinition> candidates) {
    Set<Conditionals.Branch> covered = new HashSet<>();
    candidates.forEach(
        definition -> conditionals.around(definition.position()).forEach(covered::add));
    return covered.stream()
        .map(branch -> branch.group.branches)
        .allMatch(all -> all.getLast().condition.isEmpty() && covered.containsAll(all));
  }

  private Optional<MacroDefinition> inForce(String name, int position) {
    return candidates(name, position).stream()
        .filter(definition ->
            definition.position() < 0
                || conditionals.isCompiled(definition.position())
                || isCertain(definition, position))
        .findFirst();
  }

  /** Expands {@code text} at {@code position}, with one macro redefined as {@code alternative}. */
  String expand(String text, int position, Optional<MacroDefinition> alternative) {
    return expand(
        text,
        name ->
            alternative
                .filter(other -> other.name().equals(name))
                .or(() -> inForce(name, position)),
        0);
  }

  private String expand(
      String text, Function<String, Optional<MacroDefinition>> macros, int depth) {
    StringBuilder expanded = new StringBuilder();
    Matcher word = WORD.matcher(text);
    int done = 0;
    while (depth < DEEPEST && expanded.length() < LONGEST && word.find(done)) {
      String name = word.group();
      Optional<MacroDefinition> macro =
          Optional.of(name)
              .filter(byName::containsKey)
              .flatMap(macros)
              .filter(found -> found.body().isPresent());
      int end = macro.map(found -> endOfUse(found, text, word.end())).orElse(-1);
      if (end < 0) {
        expanded.append(text, done, word.end());
        done = word.end();
      } else {
        String body = withArguments(macro.orElseThrow(), text.substring(word.end(), end).strip());
        expanded
            .append(text, done, word.start())
            .append(
                expand(
                    body,
                    inner -> inner.equals(name) ? Optional.empty() : macros.apply(inner),
                    depth + 1));
        done = end;
      }
    }
    return expanded.append(text, done, text.length()).toString();
  }

  /** The index after the macro's arguments, or -1 if they are missing. */
  private static int endOfUse(MacroDefinition macro, String text, int afterName) {
    if (macro.parameters().isEmpty()) {
      return afterName;
    }
    boolean follow = text.substring(afterName).stripLeading().startsWith("(");
    return follow ? Brackets.skip(text, text.indexOf('(', afterName)) : -1;
  }

  private static String withArguments(MacroDefinition macro, String list) {
    List<String> parameters = macro.parameters().orElse(List.of());
    List<String> arguments = Brackets.split(list.replaceAll("^\\(|\\)$", ""), ",");
    return WORD.matcher(macro.body().orElseThrow())
        .replaceAll(word -> {
          int index = parameters.indexOf(word.group());
          return Matcher.quoteReplacement(
              index < 0 ? word.group() : index < arguments.size() ? arguments.get(index) : "");
        });
  }
}
