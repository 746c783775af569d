package dev.afina.polyhedral;

import dev.afina.ir.Node.Assign;
import dev.afina.ir.Type;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.ReductionMatcher;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What kind of nest this is, which tells what is likely to win. */
record Traits(Outermost outermost, Set<Trait> all) {
  static final Traits UNKNOWN = new Traits(Outermost.INDEPENDENT, Set.of());

  private static final int CONTRACTION_DEPTH = 3;
  private static final int VOLUME_DEPTH = 3;

  /** What the outermost loop does. */
  enum Outermost {
    INDEPENDENT,
    /** It repeats work on the same elements, as the time loop of a stencil does. */
    REPEATS,
    /** Each iteration builds on the rows of the one before, as in a factorization. */
    ADVANCES
  }

  enum Trait {
    /** A statement sums along one loop over operands that another one shares. */
    CONTRACTS,
    /** It has a reduction whose terms may come in another order. */
    COMMUTES,
    /** Every loop around its deepest statement is a recurrence. */
    CHAINED,
    /** Several inner loops follow each other. */
    SWEEPS,
    /** Its deepest statement ranges over three or more dimensions of data. */
    VOLUME,
    /** All this holds once its work arrays are expanded. */
    EXPANDS
  }

  boolean has(Trait trait) {
    return all.contains(trait);
  }

  static Traits of(Model model, Predicate<Type> commuting) {
    List<Statement> deepest = Model.deepest(model.statements());
    Predicate<Trait> holds =
        trait ->
            switch (trait) {
              case CONTRACTS -> deepest.stream().anyMatch(Traits::contracts);
              case COMMUTES ->
                  deepest.stream().anyMatch(statement -> gathers(statement, commuting));
              case CHAINED -> isChained(deepest.getLast(), model);
              case SWEEPS ->
                  deepest.stream().map(each -> each.place().loops()).distinct().count() > 1;
              case VOLUME -> selecting(deepest.getLast()).size() >= VOLUME_DEPTH;
              case EXPANDS -> !model.workArrays().isEmpty();
            };
    return new Traits(
        outermost(model, deepest),
        Stream.of(Trait.values()).filter(holds).collect(Collectors.toSet()));
  }

  private static boolean isChained(Statement statement, Model model) {
    return statement.depth() > 1
        && statement.place().loops().stream().noneMatch(loop -> model.carriedBy(loop).isEmpty());
  }

  private static Outermost outermost(Model model, List<Statement> deepest) {
    SourceLoop root = deepest.getFirst().place().loops().getFirst();
    if (model.carriedBy(root).isEmpty()) {
      return Outermost.INDEPENDENT;
    }
    return deepest.stream().anyMatch(statement -> selectsElements(root, statement))
        ? Outermost.ADVANCES
        : Outermost.REPEATS;
  }

  private static boolean selectsElements(SourceLoop loop, Statement statement) {
    return statement.references().stream()
        .anyMatch(reference -> Uses.mentions(reference.occurrence().access(), loop.counter()));
  }

  private static List<SourceLoop> selecting(Statement statement) {
    return statement.place().loops().stream()
        .filter(loop -> selectsElements(loop, statement))
        .toList();
  }

  private static boolean contracts(Statement statement) {
    List<SourceLoop> loops = selecting(statement);
    return loops.size() >= CONTRACTION_DEPTH
        && statement.references().stream()
            .filter(reference -> reference.write() && reference.isExact())
            .anyMatch(write ->
                loops.stream()
                    .anyMatch(loop ->
                        write.element().stream()
                            .flatMap(Term::names)
                            .noneMatch(loop.dimension()::equals)));
  }

  private static boolean gathers(Statement statement, Predicate<Type> commuting) {
    return Uses.assignments(statement.body())
        .map(Assign::written)
        .anyMatch(element ->
            commuting.test(element.type())
                && ReductionMatcher.operator(statement.body(), element).isPresent());
  }
}
