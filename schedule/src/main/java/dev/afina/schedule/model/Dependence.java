package dev.afina.schedule.model;

import dev.afina.nest.Variable;
import dev.afina.schedule.isl.IntegerSet;
import dev.afina.schedule.term.Term;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;

/**
 * The pairs of instances that touch one element of {@code variable}, at least one to write it.
 *
 * @param pairs over the source's dimensions and the sink's primed ones; the source runs first
 */
public record Dependence(Statement source, Statement sink, Variable variable, IntegerSet pairs) {

  /** Only the pairs for which {@code condition} holds; empty if there is none. */
  public Optional<Dependence> where(Term condition) {
    IntegerSet remaining = pairs.and(condition);
    return remaining.isEmpty()
        ? Optional.empty()
        : Optional.of(new Dependence(source, sink, variable, remaining));
  }

  /** How much larger {@code value} is at the sink than at the source. */
  public Term distance(Function<Statement, ? extends Term> value) {
    return sink.place().primed(value.apply(sink)).minus(value.apply(source));
  }

  public boolean isWithin(Collection<Statement> statements) {
    return statements.contains(source) && statements.contains(sink);
  }
}
