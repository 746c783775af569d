package dev.afina.polyhedral.codegen;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;

/**
 * The state of code generation at one point: what is known there, and what remains to be run.
 *
 * @param context holds for the parameters and the outer counters
 * @param instances those left of each statement, in terms of them; none is empty
 * @param pending the dependences among those instances
 */
record CodegenState(
    IntegerSet context,
    SequencedMap<Statement, IntegerSet> instances,
    List<Dependence> pending,
    Scope scope) {

  static CodegenState start(Model model, Map<Variable, Location> locations) {
    SequencedMap<Statement, IntegerSet> instances = new LinkedHashMap<>();
    model.statements().forEach(statement -> instances.put(statement, statement.space().domain()));
    return new CodegenState(model.context(), instances, model.dependences(), Scope.of(locations));
  }

  Map<Variable, Location> locations() {
    return scope.locations();
  }

  Set<Variable> inUse() {
    return scope.inUse();
  }

  List<Statement> statements() {
    return List.copyOf(instances.keySet());
  }

  IntegerSet instancesOf(Statement statement) {
    return Objects.requireNonNull(instances.get(statement));
  }

  /** Where {@code condition} holds for some instance, whatever its own dimensions. */
  IntegerSet image(Function<Statement, Term> condition) {
    return statements().stream()
        .map(statement ->
            instancesOf(statement)
                .and(condition.apply(statement))
                .projectOut(statement.dimensions()))
        .reduce(IntegerSet::or)
        .orElseThrow();
  }

  CodegenState only(Collection<Statement> kept) {
    SequencedMap<Statement, IntegerSet> remaining = new LinkedHashMap<>(instances);
    remaining.keySet().retainAll(kept);
    return new CodegenState(
        context,
        remaining,
        pending.stream().filter(dependence -> dependence.isWithin(kept)).toList(),
        scope);
  }

  /** Only the instances that meet {@code condition}, where {@code known} holds. */
  CodegenState where(IntegerSet known, Function<Statement, Term> condition) {
    SequencedMap<Statement, IntegerSet> remaining = new LinkedHashMap<>();
    instances.forEach(
        (statement, points) -> remaining.put(statement, points.and(condition.apply(statement))));
    remaining.values().removeIf(points -> points.and(known).isEmpty());
    List<Dependence> stillPending =
        pending.stream()
            .filter(dependence -> dependence.isWithin(remaining.keySet()))
            .map(dependence -> dependence.with(dependence.pairs().and(known)))
            .flatMap(dependence -> dependence.where(dependence.atBothEnds(condition)).stream())
            .toList();
    return new CodegenState(known, remaining, stillPending, scope);
  }

  CodegenState knowing(IntegerSet known) {
    return where(known, _ -> Operation.TRUE);
  }

  CodegenState in(Scope newScope) {
    return new CodegenState(context, instances, pending, newScope);
  }

  CodegenState using(Variable variable) {
    return in(scope.using(variable));
  }

  CodegenState keeping(Variable variable, Location location) {
    return in(scope.keeping(variable, location));
  }

  /** Without {@code settled}, which the code around has taken care of. */
  CodegenState without(List<Dependence> settled) {
    return new CodegenState(
        context,
        instances,
        pending.stream().filter(open -> !settled.contains(open)).toList(),
        scope);
  }
}
