package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Branch;
import dev.afina.frontend.c.cpp.Condition;
import dev.afina.frontend.c.cpp.MacroChange;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the {@code #if} conditions under which a build takes the same branches as this one. */
final class BranchConditions {
  /** Macros whose value depends on where the directive stands. */
  private static final Pattern POSITIONAL =
      Pattern.compile("__(LINE|COUNTER|INCLUDE_LEVEL)__|__has_include_next");

  /** An implication: {@code last} is true whenever all of {@code premises} are. */
  private record Clause(List<Condition> premises, Condition last) {}

  private final UnitTokens unit;
  private final int nest;
  private final List<Condition> around;
  private final Set<Clause> clauses = new LinkedHashSet<>();
  private final Set<Integer> kept = new HashSet<>();

  /** The guard will stand at the position {@code nest}. */
  BranchConditions(UnitTokens unit, int nest) {
    this.unit = unit;
    this.nest = nest;
    this.around = unit.at(nest).branch().conditions();
  }

  /**
   * Requires that each of {@code branches} is compiled, or skipped, as in this build. If no
   * condition at the nest can express that, it adds nothing and returns false.
   */
  boolean keep(Collection<Branch> branches) {
    List<Branch> fresh =
        branches.stream().filter(branch -> !kept.contains(branch.start())).toList();
    Set<Clause> added = new LinkedHashSet<>();
    if (!fresh.stream().allMatch(branch -> collect(branch, added, new HashMap<>()))) {
      return false;
    }
    fresh.forEach(branch -> kept.add(branch.start()));
    clauses.addAll(added);
    return true;
  }

  /** Requires that {@code name} is not a macro at the nest. */
  void requireUndefined(String name, Path file) {
    clauses.add(
        new Clause(List.of(), new Condition("defined(" + name + ")", true, nest, file, true)));
  }

  /**
   * @param stable the results of {@link #isStable} by position; false while one is being computed
   */
  private boolean collect(Branch branch, Set<Clause> added, Map<Integer, Boolean> stable) {
    List<Condition> premises = new ArrayList<>();
    for (Condition condition : branch.conditions()) {
      Condition fact = condition.holds() ? condition : condition.negated();
      if (!around.contains(fact) && !fact.names().isEmpty()) {
        if (isStable(fact, added, stable)) {
          if (branch.isActive() || !condition.holds()) {
            added.add(new Clause(branch.isActive() ? List.of() : List.copyOf(premises), fact));
          }
          premises.add(fact);
        } else if (branch.isActive() || !condition.holds()) {
          return false;
        }
      }
      if (!condition.holds()) {
        break;
      }
    }
    return true;
  }

  /** Whether {@code condition} keeps its value up to the nest. It may add clauses for that. */
  private boolean isStable(Condition condition, Set<Clause> added, Map<Integer, Boolean> stable) {
    Boolean known = stable.putIfAbsent(condition.position(), false);
    if (known != null) {
      return known;
    }
    boolean isStable =
        wordsOf(condition).noneMatch(POSITIONAL.asMatchPredicate())
            && changesSince(condition)
                .allMatch(change ->
                    !change.branch().isActive() && collect(change.branch(), added, stable));
    stable.put(condition.position(), isStable);
    return isStable;
  }

  private Stream<String> wordsOf(Condition condition) {
    return condition.names().stream()
        .flatMap(name -> unit.macros().wordsOf(name).stream())
        .distinct()
        .sorted();
  }

  private Stream<MacroChange> changesSince(Condition condition) {
    return wordsOf(condition)
        .flatMap(word -> unit.macros().between(word, condition.position(), nest).stream());
  }

  /** The terms in source order, so that a macro is known to be defined before its value is used. */
  List<BuildGuard.Term> terms() {
    Set<String> given =
        around.stream()
            .filter(condition -> changesSince(condition).findAny().isEmpty())
            .flatMap(BranchConditions::conjunctsOf)
            .collect(Collectors.toSet());
    Set<String> facts = new HashSet<>(given);
    clauses.stream()
        .filter(clause -> clause.premises().isEmpty())
        .forEach(clause -> facts.add(clause.last().text()));
    Map<String, BuildGuard.Term> terms = new LinkedHashMap<>();
    clauses.stream()
        .filter(clause -> clause.premises().isEmpty() || !facts.contains(clause.last().text()))
        .sorted(Comparator.comparingInt(clause -> clause.last().position()))
        .forEach(clause -> {
          String text = textOf(clause, facts);
          terms.putIfAbsent(text, new BuildGuard.Term(text, clause.last().file()));
        });
    terms.keySet().removeAll(given);
    return List.copyOf(terms.values());
  }

  private static String textOf(Clause clause, Set<String> facts) {
    List<String> escapes =
        clause.premises().stream()
            .filter(premise -> !facts.contains(premise.text()))
            .map(premise -> premise.negated().text())
            .toList();
    return escapes.isEmpty()
        ? clause.last().text()
        : "(" + String.join(" || ", escapes) + " || " + clause.last().text() + ")";
  }

  /** The facts that a condition around the nest ensures, such as an earlier guard. */
  private static Stream<String> conjunctsOf(Condition condition) {
    List<String> parts = new ArrayList<>(List.of(condition.text()));
    List<Token> tokens = Lexer.tokens(condition.expression() + " &&");
    int start = 0;
    int depth = 0;
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (condition.isNegated() || (depth == 0 && (token.is("||") || token.is("?")))) {
        return Stream.of(condition.text());
      } else if (depth == 0 && token.is("&&")) {
        parts.add(Token.spelling(tokens.subList(start, index)));
        start = index + 1;
      }
    }
    return parts.stream();
  }
}
