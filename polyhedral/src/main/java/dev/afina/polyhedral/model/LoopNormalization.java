package dev.afina.polyhedral.model;

import static dev.afina.transform.bounds.IntegerExprs.combine;
import static dev.afina.transform.bounds.IntegerExprs.minus;
import static dev.afina.transform.bounds.IntegerExprs.moved;
import static dev.afina.transform.bounds.IntegerExprs.negated;
import static dev.afina.transform.bounds.IntegerExprs.number;
import static dev.afina.transform.bounds.IntegerExprs.plus;
import static dev.afina.transform.bounds.IntegerExprs.wide;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Shifts a loop or gives it a unit step, which moves what is not affine from its bounds into its
 * body. The counter no longer has the author's values, so later code must not read it.
 *
 * @param invariant whether an expression is invariant in the loop
 */
record LoopNormalization(Loop loop, Predicate<Expr> invariant) {

  /** A loop with the same effect and with affine bounds at {@code space}, if there is one. */
  Optional<Loop> affineAt(IterationSpace space, AffineConverter converter) {
    // An inner loop is better optimized as a nest of its own, with this counter as a parameter.
    if (loop.depth() > 1
        || loop.counter().type().isUnsigned()
        || loop.counter().type().bits() < Integer.SIZE
        || !loop.expressions().stream().allMatch(this::hasCounterType)
        || Uses.isHidden(loop.counter(), loop.body())) {
      return Optional.empty();
    }
    Predicate<Loop> affine = other -> LoopBounds.read(other, space, converter).isPresent();
    return summands(loop.first())
        .filter(invariant)
        .flatMap(base -> shifted(base).stream())
        .filter(affine)
        .findFirst()
        .or(() -> bySteps(space, converter).filter(affine));
  }

  // do k = base + a, base + b: f(k)  =  do k = a, b: f(base + k)
  private Optional<Loop> shifted(Expr base) {
    return without(base, loop.first())
        .flatMap(first ->
            without(base, loop.limit())
                .map(limit ->
                    counting(plus(base, Access.of(loop.counter())))
                        .withRange(first, loop.bound(), limit, loop.step())));
  }

  // do k = a, b, s: f(k)  =  do k = 0, (b - a + s) / s - 1: f(a + k * s)
  private Optional<Loop> bySteps(IterationSpace space, AffineConverter converter) {
    Type type = loop.counter().type();
    if (loop.bound() != Bound.BY_STEP
        || type.bits() >= Long.SIZE
        || !loop.expressions().stream().allMatch(converter::isInvariant)) {
      return Optional.empty();
    }
    boolean down = loop.step() instanceof Unary unary && unary.operator() == Prefix.NEGATE;
    Expr stride = down ? negated(loop.step()) : loop.step();
    Expr span =
        down ? minus(wide(loop.first()), loop.limit()) : minus(wide(loop.limit()), loop.first());
    // The guard divides before it knows that the stride is positive.
    Expr count =
        combine(Operator.DIVIDE, plus(span, stride), combine(Operator.MAX, stride, number(1)));
    Expr offset = combine(Operator.MULTIPLY, Access.of(loop.counter()), stride);
    Loop counted =
        counting(moved(loop.first(), down ? -1 : 1, offset))
            .withRange(number(0), Bound.BELOW, count, number(1));
    return converter.attempt(
        space,
        loop.origin(),
        conversion -> {
          Optional<Term> size = conversion.value(stride, type);
          size.ifPresent(positive -> conversion.requireUnwrapped(positive.plus(-1)));
          // Reading the cast assumes that the span fits the counter's type, and so k * s does.
          return size.flatMap(_ -> conversion.value(new Cast(span, type), type)).map(_ -> counted);
        });
  }

  private Loop counting(Expr value) {
    return loop.withBody(Rewrite.replace(loop.body(), loop.counter(), value));
  }

  private Stream<Expr> summands(Expr sum) {
    return switch (sum) {
      case Expr other when !hasCounterType(other) -> Stream.empty();
      case Parenthesized _ -> summands(sum.operands().getFirst());
      case Binary binary when binary.is(Operator.ADD) ->
          Stream.of(binary.left(), binary.right()).flatMap(this::summands);
      case Binary binary when binary.is(Operator.SUBTRACT) -> summands(binary.left());
      default -> Stream.of(sum);
    };
  }

  /** {@code sum - base}, if {@code base} is one of its summands. */
  private Optional<Expr> without(Expr base, Expr sum) {
    return switch (sum) {
      case Expr other when !hasCounterType(other) -> Optional.empty();
      case Parenthesized _ -> without(base, sum.operands().getFirst());
      case Binary(Operator operator, Expr left, Expr right, Type _) when operator == Operator.ADD ->
          without(base, left)
              .map(rest -> plus(rest, right))
              .or(() -> without(base, right).map(rest -> plus(left, rest)));
      case Binary(Operator operator, Expr left, Expr right, Type _)
          when operator == Operator.SUBTRACT ->
          without(base, left).map(rest -> minus(rest, right));
      default -> sum.equals(base) ? Optional.of(number(0)) : Optional.empty();
    };
  }

  private boolean hasCounterType(Expr expr) {
    return expr.type().sameValuesAs(loop.counter().type());
  }
}
