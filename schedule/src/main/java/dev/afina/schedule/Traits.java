package dev.afina.schedule;

import dev.afina.nest.Node.Assign;
import dev.afina.nest.Type;
import dev.afina.schedule.model.Model;
import dev.afina.schedule.model.SourceLoop;
import dev.afina.schedule.model.Statement;
import dev.afina.schedule.term.Term;
import dev.afina.schedule.tree.Gathering;
import dev.afina.schedule.tree.Uses;
import java.util.List;
import java.util.function.Predicate;

/**
 * What kind of nest this is, which tells what is likely to win.
 *
 * @param contracts whether a statement sums along one loop over operands that another one shares
 * @param commutes whether it has a reduction whose terms may come in another order
 */
record Traits(Outermost outermost, boolean contracts, boolean commutes) {
  private static final int CONTRACTION_DEPTH = 3;

  /** What the outermost loop does. */
  enum Outermost {
    INDEPENDENT,
    /** It repeats work on the same elements, as the time loop of a stencil does. */
    REPEATS,
    /** Each iteration builds on the rows of the one before, as in a factorization. */
    ADVANCES
  }

  static Traits of(Model model, Predicate<Type> commuting) {
    List<Statement> deepest =
        model.statements().stream()
            .filter(statement -> statement.depth() == model.depth())
            .toList();
    return new Traits(
        outermost(model, deepest),
        deepest.stream().anyMatch(Traits::contracts),
        deepest.stream().anyMatch(statement -> gathers(statement, commuting)));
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

  private static boolean contracts(Statement statement) {
    List<SourceLoop> loops =
        statement.place().loops().stream()
            .filter(loop -> selectsElements(loop, statement))
            .toList();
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
                && Gathering.operator(statement.body(), element).isPresent());
  }
}
