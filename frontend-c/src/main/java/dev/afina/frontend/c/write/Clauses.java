package dev.afina.frontend.c.write;

import dev.afina.frontend.c.draft.Touches;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;

/**
 * Checks and extends the clauses of the author's OpenMP directive on {@code statement}, which was
 * read as {@code original}.
 */
record Clauses(Pragmas pragmas, IASTForStatement statement, Node.Loop original) {
  /**
   * The clauses to add so that the directive can stand on {@code loop}.
   *
   * @throws dev.afina.ir.Refusal if its clauses would no longer fit
   */
  String addedFor(Node.Loop loop) {
    List<String> privates = pragmas.namesIn(statement, "private");
    Set<Variable> stores = Touches.stores(List.of(loop));
    Set<Variable> mentions = Touches.mentions(List.of(loop));
    boolean losesValue =
        mentions.stream()
            .anyMatch(variable -> privates.contains(variable.name()) && !stores.contains(variable));
    boolean lacksSharing =
        pragmas.namesIn(statement, "default").contains("none")
            && !Touches.mentions(List.of(original))
                .containsAll(
                    mentions.stream().filter(variable -> !isDeclaredIn(loop, variable)).toList());
    if (losesValue
        || lacksSharing
        || loop.first().equals(Expr.Access.of(loop.counter()))
        || !pragmas.namesIn(statement, "safelen").isEmpty()
        || !isCollapsible(loop, original, pragmas.depthAt(statement))) {
      throw pragmas.obstacleOn(statement);
    }
    List<String> more =
        Stream.concat(
                loop.execution().privates().stream(),
                Stream.concat(
                        innerCounters(loop), Stream.of(original.counter()).filter(stores::contains))
                    .filter(counter -> innerCounters(original).noneMatch(counter::equals)))
            .filter(variable ->
                variable.home() != Variable.Home.NEST && !variable.equals(loop.counter()))
            .map(Variable::name)
            .filter(name -> !privates.contains(name))
            .distinct()
            .toList();
    return more.isEmpty() ? "" : " private(" + String.join(", ", more) + ")";
  }

  private static boolean isDeclaredIn(Node.Loop loop, Variable variable) {
    return loop.walk()
        .anyMatch(node ->
            (node instanceof Node.Declare declare && declare.variable().equals(variable))
                || (node instanceof Node.Loop inner && inner.counter().equals(variable)));
  }

  private static Stream<Variable> innerCounters(Node.Loop loop) {
    return loop.walk()
        .skip(1)
        .flatMap(
            node -> node instanceof Node.Loop inner ? Stream.of(inner.counter()) : Stream.empty());
  }

  /** Whether the loops that are collapsed into {@code loop} are those that the author collapsed. */
  private static boolean isCollapsible(Node.Loop loop, Node.Loop old, int depth) {
    return depth <= 1
        || (loop.body().size() == 1
            && loop.body().getFirst() instanceof Node.Loop inner
            && old.body().getFirst() instanceof Node.Loop oldInner
            && inner.withBody(List.of()).equals(oldInner.withBody(List.of()))
            && isCollapsible(inner, oldInner, depth - 1));
  }
}
