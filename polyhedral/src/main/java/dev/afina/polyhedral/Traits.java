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
  static final Traits UNKNOWN = new Traits(Outermost.PARALLEL, Set.of());

  private static final int CONTRACTION_DEPTH = 3;
  private static final int VOLUME_DEPTH = 3;
  private static final int LONG_BODY_ACCESSES = 16;

  /** What the outermost loop does. */
  enum Outermost {
    PARALLEL,
    /** It repeats work on the same elements, as the time loop of a stencil does. */
    TIME_STEPS,
    /** Each iteration builds on the rows of the one before, as in a factorization. */
    FACTORIZES
  }

  enum Trait {
    /** A tensor contraction, such as a matrix product. */
    CONTRACTION,
    /** It has a reduction whose terms may come in another order. */
    REDUCTION,
    /** Every loop around its deepest statement is a recurrence. */
    RECURRENCES,
    /** Several inner loops follow each other. */
    SIBLING_LOOPS,
    /** Its deepest statement ranges over three or more dimensions of data. */
    THREE_DIMENSIONAL,
    /** Its innermost loops touch so many array elements that large jams only spill registers. */
    LONG_BODY,
    /** A call, a branch or a reduction stands among work that could be vectorized. */
    VECTOR_PARTS,
    /** The other traits are those of the nest with its work arrays expanded. */
    WORK_ARRAYS
  }

  boolean has(Trait trait) {
    return all.contains(trait);
  }

  static Traits of(Model model, Predicate<Type> commuting) {
    List<Statement> deepest = Model.deepest(model.statements());
    Predicate<Trait> holds =
        trait ->
            switch (trait) {
              case CONTRACTION -> deepest.stream().anyMatch(Traits::contracts);
              case REDUCTION ->
                  deepest.stream().anyMatch(statement -> reduces(statement, commuting));
              case RECURRENCES -> isChained(deepest.getLast(), model);
              case SIBLING_LOOPS ->
                  deepest.stream().map(each -> each.space().loops()).distinct().count() > 1;
              case THREE_DIMENSIONAL -> selecting(deepest.getLast()).size() >= VOLUME_DEPTH;
              case LONG_BODY ->
                  deepest.stream()
                          .flatMap(statement -> Uses.accesses(statement.body()))
                          .filter(access -> !access.subscripts().isEmpty())
                          .count()
                      > LONG_BODY_ACCESSES;
              case VECTOR_PARTS -> model.hasVectorParts();
              case WORK_ARRAYS -> !model.workArrays().isEmpty();
            };
    return new Traits(
        outermost(model, deepest),
        Stream.of(Trait.values()).filter(holds).collect(Collectors.toSet()));
  }

  private static boolean isChained(Statement statement, Model model) {
    return statement.depth() > 1
        && statement.space().loops().stream().noneMatch(loop -> model.carriedBy(loop).isEmpty());
  }

  private static Outermost outermost(Model model, List<Statement> deepest) {
    SourceLoop root = deepest.getFirst().space().loops().getFirst();
    if (model.carriedBy(root).isEmpty()) {
      return Outermost.PARALLEL;
    }
    return deepest.stream().anyMatch(statement -> selectsElements(root, statement))
        ? Outermost.FACTORIZES
        : Outermost.TIME_STEPS;
  }

  private static boolean selectsElements(SourceLoop loop, Statement statement) {
    return statement.references().stream()
        .anyMatch(reference -> Uses.mentions(reference.occurrence().access(), loop.counter()));
  }

  private static List<SourceLoop> selecting(Statement statement) {
    return statement.space().loops().stream()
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

  private static boolean reduces(Statement statement, Predicate<Type> commuting) {
    return Uses.assignments(statement.body())
        .map(Assign::written)
        .anyMatch(element ->
            commuting.test(element.type())
                && ReductionMatcher.operator(statement.body(), element).isPresent());
  }
}
