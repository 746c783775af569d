package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * A loop whose header can be evaluated again later, since it reads nothing that the loop changes.
 *
 * @param setup saves the parts of the header that did
 */
record SavedBounds(List<Node> setup, Loop loop) {

  static SavedBounds of(Loop loop, Analysis analysis) {
    Set<Variable> changing = analysis.aliasing().changing(List.of(loop));
    return saving(part -> Uses.mentionsAny(part, changing), loop, analysis);
  }

  /** Saves a step with an operator in it, which gcc may fold into a form that OpenMP rejects. */
  static SavedBounds withSimpleStep(Loop loop, Analysis analysis) {
    boolean compound =
        analysis.nest().surroundings().retestsBounds()
            && Rewrite.plain(loop.step()).walk().anyMatch(Binary.class::isInstance);
    return saving(part -> compound && part.equals(loop.step()), loop, analysis);
  }

  private static SavedBounds saving(Predicate<Expr> wanted, Loop loop, Analysis analysis) {
    List<Node> setup = new ArrayList<>();
    BiFunction<Expr, String, Expr> saved =
        (part, suffix) -> {
          if (!wanted.test(part)) {
            return part;
          }
          Type type = loop.counter().type();
          Variable copy = analysis.names().variable(loop.counter(), suffix, type, Shape.SCALAR);
          setup.add(Build.declare(copy, IntegerExprs.as(type, part)));
          return Access.of(copy);
        };
    Loop header =
        loop.withRange(
            saved.apply(loop.first(), "first"),
            loop.bound(),
            saved.apply(loop.limit(), "limit"),
            saved.apply(loop.step(), "step"));
    return new SavedBounds(setup, header);
  }

  LoopRange range() {
    return new LoopRange(loop);
  }
}
