package dev.afina.polyhedral.model;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Explains a dependence to the user by an example: one element, and two iterations that access it.
 */
public final class Counterexample {

  private static final int MOST_CANDIDATES = 12;

  private Counterexample() {}

  /** Why the iterations of {@code loop} cannot run at the same time; empty if they can. */
  public static Optional<String> against(SourceLoop loop, Model model) {
    return among(
        model.carriedBy(loop),
        dependence -> Model.carriedBy(loop, dependence.source().space()),
        model);
  }

  /** Two instances in one of {@code dependences} for which {@code condition} holds. */
  static Optional<String> among(
      List<Dependence> dependences, Function<Dependence, Term> condition, Model model) {
    return dependences.stream()
        .limit(MOST_CANDIDATES)
        .flatMap(dependence ->
            model.conflicts().between(dependence.source(), dependence.sink()).stream()
                .filter(conflict -> conflict.first().variable().equals(dependence.variable()))
                .map(conflict ->
                    new DependenceAnalysis.Conflict(
                        conflict.first(),
                        conflict.second(),
                        conflict.pairs().and(condition.apply(dependence)))))
        .filter(conflict -> !conflict.pairs().isEmpty())
        // A flow dependence is the easiest to understand.
        .max(
            Comparator.comparing(
                conflict -> conflict.first().write() && !conflict.second().write()))
        .map(conflict -> describe(conflict, model));
  }

  private static String describe(DependenceAnalysis.Conflict conflict, Model model) {
    Reference first = conflict.first();
    Reference second = conflict.second();
    Map<String, Term> point = smallPoint(asInThisBuild(conflict.pairs(), model));
    boolean sure =
        first.isExact() && second.isExact() && first.variable().equals(second.variable());
    // A scalar is named once, at the start.
    Access named = Access.of(first.variable());
    return "%s is %s and %s%s%s"
        .formatted(
            element(first, point, model),
            visit(first, named, term -> number(term.substitute(point), model.isl())),
            sure ? "" : "may be ",
            visit(
                second,
                named,
                term -> number(second.space().primed(term).substitute(point), model.isl())),
            preconditions(conflict, point, model));
  }

  /** The pairs that exist with the present values of named constants, if there are any. */
  private static IntegerSet asInThisBuild(IntegerSet pairs, Model model) {
    List<Term> present = new ArrayList<>();
    for (Parameter parameter : model.assumptions().parameters()) {
      presentValue(parameter)
          .ifPresent(value -> present.add(Affine.of(parameter.name()).equalTo(Affine.of(value))));
    }
    return !present.isEmpty() && pairs.intersects(Term.all(present))
        ? pairs.and(Term.all(present))
        : pairs;
  }

  private static OptionalLong presentValue(Parameter parameter) {
    return parameter.value().bare() instanceof Access access
        ? access.variable().value()
        : OptionalLong.empty();
  }

  /** The parameter values that the example relies on. */
  private static String preconditions(
      DependenceAnalysis.Conflict conflict, Map<String, Term> point, Model model) {
    Set<String> used =
        Stream.of(conflict.first(), conflict.second())
            .flatMap(reference -> reference.indices().stream())
            .flatMap(Optional::stream)
            .flatMap(Term::names)
            .collect(Collectors.toSet());
    List<String> values = new ArrayList<>();
    for (Parameter parameter : model.assumptions().parameters()) {
      if (used.contains(parameter.name()) && point.containsKey(parameter.name())) {
        long value = number(Affine.of(parameter.name()).substitute(point), model.isl());
        if (!presentValue(parameter).equals(OptionalLong.of(value))) {
          values.add(Spelling.of(parameter.value()) + "=" + value);
        }
      }
    }
    return values.isEmpty() ? "" : ", if " + String.join(", ", values);
  }

  private static Map<String, Term> smallPoint(IntegerSet pairs) {
    IntegerSet chosen = pairs;
    for (String name : new TreeSet<>(pairs.names())) {
      IntegerSet natural = chosen.and(Affine.of(name).atLeast(Affine.ZERO));
      if (!natural.isEmpty()) {
        chosen =
            natural.and(Affine.of(name).equalTo(Affine.of(natural.minimum(name).orElseThrow())));
      }
    }
    Map<String, Term> point = new HashMap<>();
    chosen.sample(chosen.names()).forEach((name, value) -> point.put(name, Affine.of(value)));
    return point;
  }

  private static String element(Reference reference, Map<String, Term> point, Model model) {
    Variable variable = reference.variable();
    List<String> spelling = variable.spelling();
    if (variable.rank() > 0
        && (!reference.isExact() || reference.indices().size() > variable.rank())) {
      return "an element of " + Spelling.of(variable);
    }
    StringBuilder text = new StringBuilder(spelling.getFirst());
    for (int k = 0; k < variable.rank(); k++) {
      text.append(number(reference.element().get(k).substitute(point), model.isl()))
          .append(spelling.get(k + 1));
    }
    return text.toString();
  }

  private static long number(Term term, Isl isl) {
    if (term instanceof Affine affine && affine.isConstant()) {
      return affine.constant();
    }
    return isl.set(Affine.of("number").equalTo(term)).minimum("number").orElse(0);
  }

  private static String visit(Reference reference, Access named, Function<Term, Long> value) {
    Access access = reference.occurrence().access();
    Origin origin = reference.occurrence().origin();
    // The loops that stand for an array assignment have its origin. The author never saw them.
    List<SourceLoop> loops = reference.space().loops();
    List<SourceLoop> written =
        loops.stream().filter(loop -> !loop.origin().equals(origin)).toList();
    return "%s%s at line %d when %s"
        .formatted(
            reference.write() ? "written" : "read",
            access.equals(named) || !written.equals(loops) ? "" : " as " + Spelling.of(access),
            origin.line(),
            written.stream()
                .map(loop -> loop.iteration(value.apply(loop.value())))
                .collect(Collectors.joining(", ")));
  }
}
