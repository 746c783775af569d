package dev.afina.transform.bounds;

import static dev.afina.transform.bounds.IntegerExprs.extremum;
import static dev.afina.transform.bounds.IntegerExprs.plus;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.NameGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Merges loops on one counter whose ranges differ. Each first runs alone up to the range that all
 * share; one loop covers that; then each runs alone to its own end.
 */
public final class LoopMerger {
  private static final int LONGEST_REPEATED_BOUND = 7;

  private LoopMerger() {}

  /** Whether {@code loop} can be cut at any value, and its bounds compared with others. */
  public static boolean suits(Loop loop) {
    LoopRange range = new LoopRange(loop);
    Type type = range.type();
    return range.isCounted()
        && range.hasUnitStep()
        && type.bits() >= Integer.SIZE
        && range.to().equals(IntegerExprs.as(type, range.to()))
        && (range.isStrict() || !type.isUnsigned());
  }

  /**
   * The merged code.
   *
   * @param loops with the same counter, step and kind of bound
   * @param together turns a header for the shared range into the code for it
   */
  public static List<Node> merge(
      List<Loop> loops, Function<Loop, List<Node>> together, NameGenerator names) {
    Loop model = loops.getFirst();
    int forwards = new LoopRange(model).direction();
    long gap = new LoopRange(model).isStrict() ? 0 : forwards;
    Expr latest =
        extremum(forwards, loops.stream().map(loop -> new LoopRange(loop).first()).toList());
    Expr earliest =
        extremum(-forwards, loops.stream().map(loop -> new LoopRange(loop).to()).toList());
    List<Node> nodes = new ArrayList<>();
    Expr start = shortened(latest, model.counter(), "first", names, nodes);
    Expr end = shortened(earliest, model.counter(), "limit", names, nodes);
    for (Loop loop : loops) {
      if (!coincide(new LoopRange(loop).first(), latest)) {
        Expr limit = extremum(-forwards, List.of(new LoopRange(loop).to(), plus(start, -gap)));
        nodes.add(loop.withRange(loop.first(), loop.bound(), limit, loop.step()));
      }
    }
    nodes.addAll(together.apply(model.withRange(start, model.bound(), end, model.step())));
    for (Loop loop : loops) {
      if (!coincide(new LoopRange(loop).to(), earliest)) {
        Expr first = extremum(forwards, List.of(start, plus(end, gap)));
        nodes.add(loop.withRange(first, loop.bound(), loop.limit(), loop.step()));
      }
    }
    return nodes;
  }

  private static boolean coincide(Expr bound, Expr other) {
    return LinearExpr.difference(bound, other).equals(OptionalLong.of(0));
  }

  private static Expr shortened(
      Expr bound, Variable counter, String suffix, NameGenerator names, List<Node> setup) {
    if (bound.walk().count() <= LONGEST_REPEATED_BOUND) {
      return bound;
    }
    Variable name = names.variable(counter, suffix, counter.type(), Shape.SCALAR);
    setup.add(Build.declare(name, bound));
    return Access.of(name);
  }
}
