package dev.afina.transform.bounds;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Replaces an integer that moves by a fixed step in each iteration with its value at that
 * iteration: {@code for i {a[k] = 0; k += 2}} becomes {@code for i {a[k + 2 * i] = 0}; k += 2 * n}.
 */
public final class InductionVariables {
  private final Aliasing aliasing;
  private final Set<Variable> counters;

  private InductionVariables(Nest nest) {
    aliasing = Aliasing.of(nest, true);
    counters = Uses.counters(nest.nodes());
  }

  public static Nest apply(Nest nest) {
    InductionVariables pass = new InductionVariables(nest);
    List<Loop> loops = new ArrayList<>();
    for (Loop root : nest.loops()) {
      Set<Variable> live =
          Flow.liveBefore(
              nest.nodes().subList(loops.size() + 1, nest.loops().size()), root, nest.liveAfter());
      loops.add((Loop) pass.loop(root, live, false).getFirst());
    }
    return nest.withLoops(loops);
  }

  private List<Node> list(List<Node> nodes, Set<Variable> live) {
    List<Node> result = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      Set<Variable> later = Flow.liveAfter(nodes, at, live);
      result.addAll(
          switch (node) {
            case Loop loop -> loop(loop, later, true);
            case If guard when guard.depth() > 0 ->
                List.of(guard.mapBranches(branch -> list(branch, later)));
            default -> List.of(node);
          });
    }
    return result;
  }

  /**
   * The loop, and if it {@code mayAppend}, the steps of the {@code live} variables that it no
   * longer takes.
   */
  private List<Node> loop(Loop written, Set<Variable> live, boolean mayAppend) {
    Loop loop =
        written.depth() == 1
            ? written
            : written.withBody(
                list(written.body(), Flow.liveBefore(written.body(), written, live)));
    LoopRange range = new LoopRange(loop);
    List<Node> after = new ArrayList<>();
    for (Node node : loop.body()) {
      if (!(node instanceof Assign assign)
          || (!mayAppend && live.contains(assign.written().variable()))) {
        continue;
      }
      Variable variable = assign.written().variable();
      Optional<Expr> step = stepOf(assign, loop);
      if (step.isPresent()) {
        int at =
            loop.body()
                .indexOf(
                    loop.body().stream()
                        .filter(each -> Uses.changed(List.of(each)).contains(variable))
                        .findFirst()
                        .orElseThrow());
        Expr done = distance(range, Access.of(loop.counter()));
        loop =
            loop.withBody(
                Build.joined(
                    Rewrite.replace(
                        loop.body().subList(0, at), variable, moved(variable, step.get(), done)),
                    Rewrite.replace(
                        loop.body().subList(at + 1, loop.body().size()),
                        variable,
                        moved(variable, step.get(), IntegerExprs.plus(done, 1)))));
        Expr count =
            IntegerExprs.extremum(
                1,
                List.of(
                    IntegerExprs.plus(distance(range, range.last()), 1), IntegerExprs.number(0)));
        after.addAll(
            live.contains(variable)
                ? List.of(Build.assign(variable, moved(variable, step.get(), count)))
                : List.of());
      }
    }
    return Build.joined(List.of(loop), after);
  }

  private static Expr distance(LoopRange range, Expr value) {
    return range.direction() > 0
        ? IntegerExprs.minus(value, range.first())
        : IntegerExprs.minus(range.first(), value);
  }

  private static Expr moved(Variable variable, Expr step, Expr times) {
    Expr count = IntegerExprs.exactly(variable.type(), times);
    OptionalLong known = LinearExpr.constant(step);
    return IntegerExprs.plus(
        Access.of(variable),
        known.isPresent()
            ? IntegerExprs.times(known.getAsLong(), count)
            : IntegerExprs.combine(Operator.MULTIPLY, count, step));
  }

  /**
   * What {@code assign} adds, if nothing else in {@code loop} changes its variable or that amount.
   */
  private Optional<Expr> stepOf(Assign assign, Loop loop) {
    Variable variable = assign.written().variable();
    Type type = variable.type();
    if (variable.rank() > 0 || type.kind() != Type.Kind.SIGNED || type.bits() < Integer.SIZE) {
      return Optional.empty();
    }
    Expr sum =
        assign
            .update()
            .map(update -> IntegerExprs.combine(update, assign.written(), assign.value()))
            .orElse(assign.value());
    if (!(sum.bare() instanceof Binary binary
        && binary.is(Operator.ADD, Operator.SUBTRACT)
        && binary.left().bare().equals(Access.of(variable)))) {
      return Optional.empty();
    }
    Expr step = binary.is(Operator.ADD) ? binary.right() : IntegerExprs.negated(binary.right());
    LoopRange range = new LoopRange(loop);
    Set<Variable> changing = aliasing.changing(List.of(loop));
    boolean isRegular =
        step.type().kind() == Type.Kind.SIGNED
            && step.type().bits() <= type.bits()
            && Flow.cannotFail(step)
            && !Uses.mentionsAny(step, changing)
            && range.isCounted()
            && range.hasUnitStep()
            && loop.expressions().stream()
                .allMatch(bound -> bound.type().kind() == Type.Kind.SIGNED)
            && range.type().kind() == Type.Kind.SIGNED
            && !Uses.boundsMention(loop, changing)
            && !aliasing.changing(loop.body()).contains(loop.counter())
            && variable.home() != Variable.Home.REACHED
            && !aliasing.isAliased(variable)
            && !counters.contains(variable)
            && !Uses.isHidden(variable, loop.body())
            && Uses.assignments(loop.body())
                    .filter(each -> each.written().variable().equals(variable))
                    .count()
                == 1
            && Uses.count(variable, loop.body()) > Uses.count(variable, List.of(assign))
            && loop.body().stream().noneMatch(Flow::mayContinue);
    return Optional.of(step).filter(_ -> isRegular);
  }
}
