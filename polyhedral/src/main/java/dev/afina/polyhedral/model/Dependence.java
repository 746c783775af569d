package dev.afina.polyhedral.model;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Term;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The pairs of instances that touch one element of {@code variable}, at least one to write it.
 *
 * @param pairs over the source's dimensions and the sink's primed ones; the source runs first
 * @param commutes whether both are steps of one reduction, so may run in either order, though not
 *     at once
 */
public record Dependence(
    Statement source, Statement sink, Variable variable, IntegerSet pairs, boolean commutes) {

  /** Only the pairs for which {@code condition} holds; empty if there is none. */
  public Optional<Dependence> where(Term condition) {
    IntegerSet remaining = pairs.and(condition);
    return remaining.isEmpty() ? Optional.empty() : Optional.of(with(remaining));
  }

  public Dependence with(IntegerSet newPairs) {
    return new Dependence(source, sink, variable, newPairs, commutes);
  }

  /** The dependences whose order must be kept, which are all but the commuting reductions. */
  public static List<Dependence> strict(List<Dependence> dependences) {
    return dependences.stream().filter(dependence -> !dependence.commutes).toList();
  }

  /** How much larger {@code value} is at the sink than at the source. */
  public Term distance(Function<Statement, ? extends Term> value) {
    return sink.space().primed(value.apply(sink)).minus(value.apply(source));
  }

  /** Whether {@code condition} holds at the source and at the sink. */
  public Term atBothEnds(Function<Statement, Term> condition) {
    return condition.apply(source).and(sink.space().primed(condition.apply(sink)));
  }

  public boolean isWithin(Collection<Statement> statements) {
    return statements.contains(source) && statements.contains(sink);
  }
}
