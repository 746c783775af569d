package dev.afina.polyhedral.model;

import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.ReductionMatcher;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds which references touch the same memory, and so the dependences of a nest. */
public final class DependenceAnalysis {
  private final Set<Set<Variable>> aliasPairs;
  private final IntegerSet context;
  private final Predicate<Type> commuting;

  /** Two references, and the pairs of instances in which the first comes first. */
  public record Conflict(Reference first, Reference second, IntegerSet pairs) {}

  /** The pairs in {@code aliasPairs} may share storage in ways that no test rules out. */
  DependenceAnalysis(Set<Set<Variable>> aliasPairs, IntegerSet context) {
    this(aliasPairs, context, _ -> false);
  }

  private DependenceAnalysis(
      Set<Set<Variable>> aliasPairs, IntegerSet context, Predicate<Type> commuting) {
    this.aliasPairs = aliasPairs;
    this.context = context;
    this.commuting = commuting;
  }

  /** The same, but reductions of the types that {@code types} admits may change their order. */
  DependenceAnalysis commuting(Predicate<Type> types) {
    return new DependenceAnalysis(aliasPairs, context, types);
  }

  public boolean mayShareStorage(Variable first, Variable second) {
    return first.equals(second) || aliasPairs.contains(Set.of(first, second));
  }

  /** Whether {@code nodes} may change {@code variable}, under any name. */
  public boolean mayWrite(List<Node> nodes, Variable variable) {
    return Uses.changed(nodes).stream().anyMatch(written -> mayShareStorage(variable, written));
  }

  List<Dependence> dependences(List<Statement> statements) {
    List<Dependence> dependences = new ArrayList<>();
    for (Statement source : statements) {
      for (Statement sink : statements) {
        Map<Kind, Set<IntegerSet>> byKind = new LinkedHashMap<>();
        for (Conflict conflict : between(source, sink)) {
          byKind
              .computeIfAbsent(kindOf(conflict, source, sink), _ -> new LinkedHashSet<>())
              .add(conflict.pairs());
        }
        byKind.forEach((kind, pairs) ->
            dependences.add(
                new Dependence(
                    source,
                    sink,
                    kind.variable(),
                    pairs.stream().reduce(IntegerSet::or).orElseThrow(),
                    kind.commutes())));
      }
    }
    return dependences;
  }

  private record Kind(Variable variable, boolean commutes) {}

  private Kind kindOf(Conflict conflict, Statement source, Statement sink) {
    Variable variable = conflict.first().variable();
    Optional<Operator> operator = reductionOperator(conflict.first(), source);
    return new Kind(
        variable,
        operator.isPresent()
            && variable.equals(conflict.second().variable())
            && operator.equals(reductionOperator(conflict.second(), sink)));
  }

  private Optional<Operator> reductionOperator(Reference reference, Statement statement) {
    return commuting.test(reference.variable().type())
        ? ReductionMatcher.operator(statement.body(), reference.occurrence().access())
        : Optional.empty();
  }

  public List<Conflict> between(Statement source, Statement sink) {
    return between(source, sink, (first, second) -> first.write() || second.write());
  }

  /** The pairs of instances that read one element of an array. */
  public List<Conflict> sharedReads(Statement source, Statement sink) {
    return between(
        source,
        sink,
        (first, second) ->
            Stream.of(first, second)
                .allMatch(read -> !read.write() && read.isExact() && read.variable().rank() > 0));
  }

  private List<Conflict> between(
      Statement source, Statement sink, BiPredicate<Reference, Reference> wanted) {
    List<Conflict> conflicts = new ArrayList<>();
    Collection<Reference> later = distinct(sink);
    for (Reference first : distinct(source)) {
      for (Reference second : later) {
        if (wanted.test(first, second) && mayShareStorage(first.variable(), second.variable())) {
          IntegerSet pairs = conflictingPairs(source, first, sink, second);
          if (!pairs.isEmpty()) {
            conflicts.add(new Conflict(first, second, pairs));
          }
        }
      }
    }
    return conflicts;
  }

  /** The pairs in which {@code first} touches an element before a primed {@code second} does. */
  public IntegerSet conflictingPairs(
      Statement source, Reference first, Statement sink, Reference second) {
    return context
        .and(first.space().domain())
        .and(sink.space().primed(second.space().domain()))
        .and(source.space().precedes(sink.space(), source.index() < sink.index()))
        .and(sameElement(first, second));
  }

  /** Whether the two may touch one element in one iteration of the {@code depth} outer loops. */
  boolean mayConflict(Reference first, Reference second, int depth) {
    List<Term> outer =
        first.space().dimensions().stream().limit(depth).<Term>map(Affine::of).toList();
    Term together = Term.equal(outer, outer.stream().map(second.space()::primed).toList());
    return mayShareStorage(first.variable(), second.variable())
        && context
            .and(first.space().domain())
            .and(second.space().primed(second.space().domain()))
            .intersects(sameElement(first, second).and(together));
  }

  /**
   * The references of {@code statement}, without repeats of one element under the same conditions.
   */
  private Collection<Reference> distinct(Statement statement) {
    Map<List<Object>, Reference> distinct = new LinkedHashMap<>();
    for (Reference reference : statement.references()) {
      distinct.putIfAbsent(
          List.of(
              reference.variable(),
              reference.write(),
              reference.indices(),
              reductionOperator(reference, statement),
              reference.space().domain()),
          reference);
    }
    return distinct.values();
  }

  private static Term sameElement(Reference first, Reference second) {
    List<Term> equalities = new ArrayList<>();
    for (int k = 0; first.variable().equals(second.variable()) && k < first.indices().size(); k++) {
      Optional<Term> other = second.indices().get(k).map(second.space()::primed);
      first.indices().get(k).flatMap(index -> other.map(index::equalTo)).ifPresent(equalities::add);
    }
    return Term.all(equalities);
  }
}
