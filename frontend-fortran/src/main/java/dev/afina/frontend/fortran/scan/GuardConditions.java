package dev.afina.frontend.fortran.scan;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds {@code #if} terms, valid at one position, that hold only in the builds which resolve a
 * {@link PresenceCondition} elsewhere in the file as this build does.
 */
final class GuardConditions {
  private static final Pattern SIMPLE =
      Pattern.compile("!?defined\\s*(\\(\\s*\\w+\\s*\\)|\\s\\w+)");

  private final Conditionals conditionals;
  private final MacroTable definitions;
  private final int position;
  private final Set<Conditionals.Group> repeated = new HashSet<>();
  private final Set<Conditionals.Group> unfinished = new HashSet<>();
  private final Set<String> terms = new LinkedHashSet<>();

  GuardConditions(Conditionals conditionals, MacroTable definitions, int position) {
    this.conditionals = conditionals;
    this.definitions = definitions;
    this.position = position;
  }

  /** Empty if the conditions would not mean the same at this position. */
  Optional<List<String>> conditions(PresenceCondition presence) {
    boolean possible =
        presence.groups.stream().allMatch(this::repeat)
            && presence.macros.stream()
                .allMatch(macro -> repeatDefinitionOf(macro, presence.position));
    // Drop the terms that an enclosing #if, such as an earlier guard, already ensures.
    conditionals
        .around(position)
        .filter(branch -> !branch.condition.matches("(?s).*(\\|\\||\\?|!\\s*\\(.*&&).*"))
        .filter(branch -> redefinitions(branch.condition, branch.start).findAny().isEmpty())
        .forEach(branch -> List.of(branch.condition.split(" && ", -1)).forEach(terms::remove));
    return possible ? Optional.of(List.copyOf(terms)) : Optional.empty();
  }

  /** Fails if an option can set the macro, since the preprocessor cannot compare its text. */
  private boolean repeatDefinitionOf(String macro, int user) {
    return !definitions.isOverridable(macro, user)
        && definitions.candidates(macro, user).stream()
            .allMatch(definition -> repeatAround(definition.position()));
  }

  private boolean repeatAround(int line) {
    return conditionals
        .around(line)
        .map(branch -> branch.group)
        .filter(Conditionals.Group::isReached)
        .limit(1)
        .allMatch(this::repeat);
  }

  private boolean repeat(Conditionals.Group group) {
    if (group.holds(position) || repeated.contains(group)) {
      return true;
    }
    if (!unfinished.add(group) || !repeatAround(group.start())) {
      return false;
    }
    for (Conditionals.Branch branch : group.branches) {
      // A constant condition such as #if 0 needs no term.
      if (!branch.condition.matches("\\d*")) {
        if (!meansTheSame(branch.condition, group.start())) {
          return false;
        }
        terms.add(branch.taken ? enclosed(branch.condition) : negated(branch.condition));
      }
      if (branch.taken) {
        break;
      }
    }
    return repeated.add(group);
  }

  /**
   * Whether no macro in {@code condition} changes between {@code origin} and the guard. A change in
   * a skipped branch adds the terms that keep it skipped.
   */
  private boolean meansTheSame(String condition, int origin) {
    return !condition.contains("__LINE__")
        && redefinitions(condition, origin)
            .allMatch(at -> !conditionals.isCompiled(at) && repeatAround(at));
  }

  private Stream<Integer> redefinitions(String condition, int origin) {
    return definitions.usedBy(condition).stream()
        .flatMap(macro -> definitions.of(macro).stream())
        .map(MacroDefinition::position)
        .filter(at -> Math.min(origin, position) < at && at < Math.max(origin, position));
  }

  private static String enclosed(String condition) {
    return SIMPLE.matcher(condition).matches() ? condition : "(" + condition + ")";
  }

  private static String negated(String condition) {
    String term = enclosed(condition);
    return term.startsWith("!") ? term.substring(1) : "!" + term;
  }
}
