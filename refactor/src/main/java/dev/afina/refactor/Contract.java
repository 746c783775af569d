package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shrinks a work array whose elements are used only in the iteration that sets them: to a scalar,
 * or to one row that every iteration uses. No code outside the loop may read the array.
 */
public record Contract() implements NestRefactoring {
  @Override
  public String name() {
    return "contract";
  }

  @Override
  public String title() {
    return "Contract work arrays";
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    analysis.requireModellable();
    Loop root = analysis.root();
    List<String> changes = new ArrayList<>();
    List<Variable> arrays =
        Uses.changed(root.body()).stream().filter(variable -> variable.rank() > 0).toList();
    for (Variable array : arrays.stream().filter(each -> isCandidate(each, analysis)).toList()) {
      Loop scope = innermostAround(root, array);
      Optional<Loop> scalar = toScalar(scope, array, analysis);
      Optional<Loop> contracted = scalar.or(() -> toRow(scope, array, analysis));
      if (contracted.isPresent()) {
        changes.add(array.name() + (scalar.isPresent() ? " to a scalar" : " to one row"));
        root =
            (Loop)
                Rewrite.lists(
                        List.of(root),
                        list ->
                            list.stream()
                                .map(node -> node.equals(scope) ? contracted.get() : node)
                                .toList())
                    .getFirst();
      }
    }
    if (changes.isEmpty()) {
      Optional<Variable> dead =
          arrays.stream().filter(each -> isCandidate(each, analysis)).findFirst();
      throw dead.isPresent()
          ? MissedReason.ELEMENTS_OUTLIVE_ITERATION.at(root.origin(), dead.get().name())
          : MissedReason.NO_WORK_ARRAY.at(root.origin());
    }
    return new Replacement("contracted " + String.join(", ", changes), List.of(root));
  }

  /** Threads or lanes that share a loop would share the contracted array too. */
  private static boolean isCandidate(Variable array, Analysis analysis) {
    List<Node> nodes = analysis.nest().nodes();
    return analysis.nest().surroundings().deadArrays().contains(array)
        && !Uses.isHidden(array, nodes)
        && Uses.loops(nodes).noneMatch(Directives::claimIndependence);
  }

  private static Loop innermostAround(Loop root, Variable array) {
    long all = Uses.count(array, List.of(root));
    return Uses.loops(List.of(root))
        .filter(loop -> Uses.count(array, loop.body()) == all)
        .toList()
        .stream()
        .reduce((_, inner) -> inner)
        .orElse(root);
  }

  private static List<Access> elementsOf(Variable array, List<Node> nodes) {
    return Uses.accesses(nodes).filter(access -> access.variable().equals(array)).toList();
  }

  private static Optional<Loop> toScalar(Loop scope, Variable array, Analysis analysis) {
    List<Access> elements = elementsOf(array, List.of(scope));
    Set<Variable> changing = analysis.aliasing().changing(scope.body());
    Variable trial = Variable.scalar(0, "", array.type(), Variable.Home.NEST);
    Function<Variable, List<Node>> with =
        scalar -> Rewrite.accesses(scope.body(), array::equals, _ -> Access.of(scalar));
    if (Uses.boundsMention(scope, Set.of(array))
        || elements.stream()
                .map(element -> element.subscripts().stream().map(LinearExpr::of).toList())
                .distinct()
                .count()
            > 1
        || elements.getFirst().subscripts().stream()
            .anyMatch(subscript -> Uses.mentionsAny(subscript, changing))
        || Flow.readFirst(with.apply(trial), trial)) {
      return Optional.empty();
    }
    Variable scalar = analysis.names().variable(array, "now", array.type(), Shape.SCALAR);
    return Optional.of(
        scope.withBody(Build.joined(List.of(Build.declare(scalar)), with.apply(scalar))));
  }

  /** Has each iteration use the first one's row, if it fills all that it reads of its own. */
  private static Optional<Loop> toRow(Loop scope, Variable array, Analysis analysis) {
    LinearExpr counter = LinearExpr.of(Access.of(scope.counter()));
    List<Access> elements = elementsOf(array, List.of(scope));
    OptionalInt own =
        IntStream.range(0, array.rank())
            .filter(at ->
                elements.stream()
                    .allMatch(
                        element -> LinearExpr.of(element.subscripts().get(at)).equals(counter)))
            .findFirst();
    if (own.isEmpty()
        || array.rank() != 2
        || !analysis.isCounted(scope)
        || !analysis.isInvariant(scope.first(), List.of())
        || !fillsFirst(scope.body(), array, 1 - own.getAsInt(), analysis)) {
      return Optional.empty();
    }
    return Optional.of(
        scope.withBody(
            Rewrite.accesses(
                scope.body(),
                array::equals,
                element -> {
                  List<Expr> subscripts = new ArrayList<>(element.subscripts());
                  subscripts.set(own.getAsInt(), new LoopRange(scope).first());
                  return new Access(array, subscripts);
                })));
  }

  /**
   * Whether one loop in {@code body} sets a stretch {@code along} a dimension, and later ones stay
   * in it.
   */
  private static boolean fillsFirst(List<Node> body, Variable array, int along, Analysis analysis) {
    List<Node> users = body.stream().filter(node -> Uses.mentions(List.of(node), array)).toList();
    if (!(users.getFirst() instanceof Loop filling)
        || Stream.concat(body.stream(), filling.body().stream()).anyMatch(Flow::mayContinue)) {
      return false;
    }
    Optional<Stretch> filled =
        filling.body().stream()
            .filter(node ->
                node instanceof Assign assign
                    && assign.update().isEmpty()
                    && assign.written().variable().equals(array))
            .filter(_ -> elementsOf(array, List.of(filling)).size() == 1)
            .findFirst()
            .flatMap(store ->
                Stretch.of(((Assign) store).written().subscripts().get(along), filling, analysis));
    return filled.isPresent()
        && users.stream()
            .skip(1)
            .allMatch(user ->
                user instanceof Loop loop
                    && !Uses.boundsMention(loop, Set.of(array))
                    && elementsOf(array, loop.body()).stream()
                        .allMatch(element ->
                            Stretch.of(element.subscripts().get(along), loop, analysis)
                                .filter(filled.get()::holds)
                                .isPresent()));
  }

  /** The values from {@code low} through {@code high}. */
  private record Stretch(Expr low, Expr high) {
    /** Those of a {@code subscript} that is the counter of {@code loop} plus a number. */
    static Optional<Stretch> of(Expr subscript, Loop loop, Analysis analysis) {
      LoopRange range = new LoopRange(loop);
      OptionalLong offset = LinearExpr.difference(subscript, Access.of(loop.counter()));
      if (offset.isEmpty()
          || !analysis.isCounted(loop)
          || !range.hasUnitStep()
          || range.first().type().isUnsigned()
          || range.to().type().isUnsigned()
          || !loop.expressions().stream()
              .allMatch(bound -> analysis.isInvariant(bound, List.of()))) {
        return Optional.empty();
      }
      Expr first = IntegerExprs.plus(range.first(), offset.getAsLong());
      Expr last = IntegerExprs.plus(range.last(), offset.getAsLong());
      return Optional.of(
          range.direction() > 0 ? new Stretch(first, last) : new Stretch(last, first));
    }

    boolean holds(Stretch other) {
      return LinearExpr.difference(other.low, low).orElse(-1) >= 0
          && LinearExpr.difference(high, other.high).orElse(-1) >= 0;
    }
  }
}
