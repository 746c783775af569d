package dev.afina.schedule.model;

import dev.afina.nest.Variable;
import dev.afina.schedule.isl.IntegerSet;
import dev.afina.schedule.term.Affine;
import dev.afina.schedule.term.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds which references touch the same memory, and so the dependences of a nest. */
public final class Conflicts {
  private final Set<Set<Variable>> entangled;
  private final IntegerSet context;

  /** Two references, and the pairs of instances in which the first comes first. */
  public record Conflict(Reference first, Reference second, IntegerSet pairs) {}

  /** The pairs in {@code entangled} may share storage in ways that no test rules out. */
  Conflicts(Set<Set<Variable>> entangled, IntegerSet context) {
    this.entangled = entangled;
    this.context = context;
  }

  public boolean mayShareStorage(Variable first, Variable second) {
    return first.equals(second) || entangled.contains(Set.of(first, second));
  }

  List<Dependence> dependences(List<Statement> statements) {
    List<Dependence> dependences = new ArrayList<>();
    for (Statement source : statements) {
      for (Statement sink : statements) {
        Map<Variable, Set<IntegerSet>> byVariable = new LinkedHashMap<>();
        for (Conflict conflict : between(source, sink)) {
          byVariable
              .computeIfAbsent(conflict.first().variable(), _ -> new LinkedHashSet<>())
              .add(conflict.pairs());
        }
        byVariable.forEach((variable, pairs) ->
            dependences.add(
                new Dependence(
                    source, sink, variable, pairs.stream().reduce(IntegerSet::or).orElseThrow())));
      }
    }
    return dependences;
  }

  public List<Conflict> between(Statement source, Statement sink) {
    Term ordered = source.place().precedes(sink.place(), source.index() < sink.index());
    List<Conflict> conflicts = new ArrayList<>();
    Collection<Reference> later = distinct(sink);
    for (Reference first : distinct(source)) {
      for (Reference second : later) {
        if ((first.write() || second.write())
            && mayShareStorage(first.variable(), second.variable())) {
          IntegerSet pairs =
              context
                  .and(first.place().domain())
                  .and(sink.place().primed(second.place().domain()))
                  .and(ordered)
                  .and(sameElement(first, second));
          if (!pairs.isEmpty()) {
            conflicts.add(new Conflict(first, second, pairs));
          }
        }
      }
    }
    return conflicts;
  }

  /** Whether the two may touch one element in one iteration of the {@code depth} outer loops. */
  boolean mayMeet(Reference first, Reference second, int depth) {
    List<Term> outer =
        first.place().dimensions().stream().limit(depth).<Term>map(Affine::of).toList();
    Term together = Term.equal(outer, outer.stream().map(second.place()::primed).toList());
    return mayShareStorage(first.variable(), second.variable())
        && context
            .and(first.place().domain())
            .and(second.place().primed(second.place().domain()))
            .allows(sameElement(first, second).and(together));
  }

  /** A second reference to the same element under the same conditions adds nothing. */
  private static Collection<Reference> distinct(Statement statement) {
    Map<List<Object>, Reference> distinct = new LinkedHashMap<>();
    for (Reference reference : statement.references()) {
      distinct.putIfAbsent(
          List.of(
              reference.variable(),
              reference.write(),
              reference.indices(),
              reference.place().domain()),
          reference);
    }
    return distinct.values();
  }

  private static Term sameElement(Reference first, Reference second) {
    List<Term> equalities = new ArrayList<>();
    for (int k = 0; first.variable().equals(second.variable()) && k < first.indices().size(); k++) {
      Optional<Term> other = second.indices().get(k).map(second.place()::primed);
      first.indices().get(k).flatMap(index -> other.map(index::equalTo)).ifPresent(equalities::add);
    }
    return Term.all(equalities);
  }
}
