package dev.afina.speculate.model;

import static dev.afina.speculate.model.Exprs.inInts;
import static dev.afina.speculate.model.Exprs.integer;
import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Operators;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.speculate.model.ScalarEvolution.Induction;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * How often a loop runs, as an int in which the parts that its two ends share have cancelled.
 *
 * @param count 0 or less for an empty loop
 * @param premises under which that is so
 */
record LoopTrips(Expr count, List<Node> premises) {
  /** Empty if its step is no constant, or its bounds come from arrays and so may wrap unseen. */
  static Optional<LoopTrips> of(Node.Loop loop) {
    return Chunk.hasConstantStep(loop)
            && loop.expressions().stream().flatMap(ExceptionAnalysis::elements).findAny().isEmpty()
        ? between(
            new Induction(loop.first(), loop.step()),
            requireNonNull(Operators.LOOP_TESTS.get(loop.bound())),
            loop.limit())
        : Optional.empty();
  }

  /**
   * How many iterations come before the present one.
   *
   * @param isClosed whether the inspection can know the value of an expression
   */
  static Optional<Expr> done(Node.Loop loop, Predicate<Expr> isClosed) {
    Expr counter = Expr.Access.of(loop.counter());
    if (!Chunk.hasConstantStep(loop)) {
      return Optional.empty();
    }
    long step = ((Expr.IntegerLiteral) loop.step()).value();
    Expr distance =
        step > 0
            ? IntegerExprs.minus(counter, loop.first())
            : IntegerExprs.minus(loop.first(), counter);
    if (Math.abs(step) == 1) {
      return Optional.of(distance).filter(isClosed);
    }
    // A quotient is wrong if the distance wraps, which the inspection sees only for known ranges.
    return of(loop)
        .filter(trips -> isClosed.test(trips.count()) && isClosed.test(distance))
        .map(_ -> inInts(Operator.DIVIDE, distance, integer(Math.abs(step))));
  }

  /**
   * For a test that compares an induction variable, plus any offset, with a fixed limit.
   *
   * @param inductions by the symbols that stand for them in {@code test}
   * @param varying all that the loop changes
   */
  static Optional<LoopTrips> whileHolds(
      Expr test, Map<Variable, Induction> inductions, List<Variable> varying) {
    if (!(test instanceof Expr.Binary(Operator relation, Expr left, Expr right, Type _))
        || !left.type().equals(Type.INT)) {
      return Optional.empty();
    }
    boolean mirrored = Uses.mentionsAny(right, varying);
    Expr moving = mirrored ? right : left;
    Expr limit = mirrored ? left : right;
    for (Variable symbol : Uses.reads(moving).toList()) {
      Induction induction = inductions.get(symbol);
      if (induction != null
          && !Uses.mentionsAny(limit, varying)
          && !Uses.mentionsAny(Exprs.difference(moving, Expr.Access.of(symbol)), varying)) {
        Expr start = Rewrite.replace(moving, symbol, induction.start());
        return Uses.mentionsAny(start, varying)
            ? Optional.empty()
            : between(
                new Induction(start, induction.step()),
                mirrored ? Operators.mirrored(relation) : relation,
                limit);
      }
    }
    return Optional.empty();
  }

  private static Optional<LoopTrips> between(Induction counter, Operator relation, Expr limit) {
    boolean up =
        relation == Operator.NOT_EQUAL
            ? LinearExpr.constant(counter.step()).orElse(1) > 0
            : relation == Operator.LESS || relation == Operator.LESS_EQUAL;
    Expr stride = up ? counter.step() : Exprs.difference(integer(0), counter.step());
    if (relation == Operator.EQUAL || LinearExpr.constant(stride).orElse(1) <= 0) {
      return Optional.empty();
    }
    List<Expr> premises = new ArrayList<>();
    Expr divisor = stride;
    if (!(stride instanceof Expr.IntegerLiteral)) {
      premises.add(Exprs.test(Operator.GREATER, stride, integer(0)));
      divisor = inInts(Operator.MAX, stride, integer(1));
    }
    Expr distance =
        up ? Exprs.difference(limit, counter.start()) : Exprs.difference(counter.start(), limit);
    Expr rounded =
        switch (relation) {
          case NOT_EQUAL -> distance;
          case LESS, GREATER -> IntegerExprs.plus(IntegerExprs.plus(distance, stride), -1);
          default -> IntegerExprs.plus(distance, stride);
        };
    boolean unit = stride.equals(integer(1));
    Expr count = unit ? rounded : inInts(Operator.DIVIDE, rounded, divisor);
    if (relation == Operator.NOT_EQUAL) {
      premises.add(Exprs.test(Operator.GREATER_EQUAL, distance, integer(0)));
      if (!unit) {
        premises.add(
            Exprs.test(Operator.EQUAL, inInts(Operator.REMAINDER, distance, divisor), integer(0)));
      }
    }
    // The counter ends less than a step past its limit, or at it.
    Expr furthest = inInts(Operator.ADD, limit, counter.step());
    premises.add(
        new Expr.Call(
            Operators.NO_OVERFLOW, List.of(counter.start(), furthest, rounded), Type.BOOLEAN));
    return Optional.of(new LoopTrips(count, premises.stream().map(Operators::require).toList()));
  }
}
