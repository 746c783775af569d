package dev.afina.polyhedral.model;

import dev.afina.ir.Nest;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Lists;
import dev.afina.transform.Temporary;
import dev.afina.transform.VectorParts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A nest in the polyhedral model. It is exact as long as its assumptions hold, and the variables in
 * the nest's testable overlaps are disjoint.
 *
 * @param storages every variable that is read or written, but for counters and inner temporaries
 * @param expanded the temporaries that pass values between instances
 * @param inner the temporaries that live within one instance
 */
public record Model(
    Isl isl,
    Nest nest,
    List<Statement> statements,
    List<Dependence> dependences,
    DependenceAnalysis conflicts,
    Map<Variable, Storage> storages,
    List<Temporary> expanded,
    List<Temporary> inner,
    List<ExitValue> exits,
    Assumptions assumptions) {

  /**
   * Models {@code nest}.
   *
   * @throws dev.afina.ir.Refusal if that cannot be done
   */
  public static Model of(Nest nest, Isl isl) {
    return new ModelBuilder(nest, isl).model();
  }

  /**
   * A model without dependences, which is enough for a guard and a footprint. Its cost grows only
   * linearly with the statements. It assumes that every loop runs.
   */
  public static Model ofAccesses(Nest nest, Isl isl) {
    return new AccessModelBuilder(nest, isl).model();
  }

  /** A model of the same nest that needs fewer buffers, or else this one. */
  public Model withSumsInPlace() {
    return new ModelBuilder(nest, isl).modelWithSumsInPlace().orElse(this);
  }

  /** A model of the same nest in which each of the {@link VectorParts} is a statement. */
  public Model withVectorParts() {
    return new ModelBuilder(nest, isl).modelWithVectorParts();
  }

  /** Whether {@link #withVectorParts} would cut a statement. */
  public boolean hasVectorParts() {
    Set<Variable> temporaries =
        Stream.concat(inner.stream(), expanded.stream())
            .map(Temporary::variable)
            .collect(Collectors.toSet());
    return statements.stream()
        .anyMatch(statement ->
            new VectorParts(statement.space().loops().getLast().counter(), temporaries)
                    .of(statement.body())
                    .size()
                > 1);
  }

  /** The same model, in which reductions of the types that {@code types} admits commute. */
  public Model commuting(Predicate<Type> types) {
    return with(statements, conflicts.commuting(types));
  }

  /** A model of the same nest with its work arrays expanded, or else this one. */
  public Model withWorkArraysExpanded() {
    return ArrayExpansion.ofWorkArrays(this);
  }

  /** The expanded temporaries that are arrays. */
  public List<Temporary> workArrays() {
    return expanded.stream().filter(temporary -> temporary.variable().rank() > 0).toList();
  }

  Model expanding(Temporary temporary, Storage storage, List<Statement> newStatements) {
    Map<Variable, Storage> more = new LinkedHashMap<>(storages);
    more.put(temporary.variable(), storage);
    return with(newStatements, conflicts, more, Lists.append(expanded, temporary));
  }

  Model with(List<Statement> newStatements, DependenceAnalysis newConflicts) {
    return with(newStatements, newConflicts, storages, expanded);
  }

  private Model with(
      List<Statement> all,
      DependenceAnalysis analysis,
      Map<Variable, Storage> variables,
      List<Temporary> copies) {
    List<Dependence> found = analysis.dependences(all);
    return new Model(isl, nest, all, found, analysis, variables, copies, inner, exits, assumptions);
  }

  public IntegerSet context() {
    return assumptions.known();
  }

  public Storage storage(Variable variable) {
    return Objects.requireNonNull(storages.get(variable));
  }

  /** Those of {@code part} with the most loops, where the time goes. */
  public static List<Statement> deepest(List<Statement> part) {
    List<Statement> working =
        part.stream().allMatch(Statement::isCopyOut)
            ? part
            : part.stream().filter(statement -> !statement.isCopyOut()).toList();
    int depth = working.stream().mapToInt(Statement::depth).max().orElseThrow();
    return working.stream().filter(statement -> statement.depth() == depth).toList();
  }

  public int depth() {
    return statements.stream().mapToInt(Statement::depth).max().orElseThrow();
  }

  /** The statements that refer to {@code variable}. */
  public List<Statement> users(Variable variable) {
    return statements.stream()
        .filter(statement -> statement.referencesTo(variable).findAny().isPresent())
        .toList();
  }

  /** The dependences between different iterations of {@code loop}, in one run of it. */
  public List<Dependence> carriedBy(SourceLoop loop) {
    return dependences.stream()
        .filter(dependence ->
            dependence.source().space().loops().contains(loop)
                && dependence.sink().space().loops().contains(loop))
        .flatMap(
            dependence -> dependence.where(carriedBy(loop, dependence.source().space())).stream())
        .toList();
  }

  /** Whether two instances at or inside {@code space} first differ in {@code loop}. */
  public static Term carriedBy(SourceLoop loop, IterationSpace space) {
    Stream<SourceLoop> outer = space.loops().stream().takeWhile(other -> !other.equals(loop));
    return Term.all(outer.map(SourceLoop::sameIteration).toList())
        .and(loop.sameIteration().negate());
  }
}
