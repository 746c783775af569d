package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Type;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.IterationSpace;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;

/** Finds new bounds for the author's loops in another order, where they depend on each other. */
final class LoopPermutation {
  private final CodeBuilder builder;
  private final List<Loop> loops;
  private final IterationSpace inside;
  private final boolean guarded;

  LoopPermutation(CodeBuilder builder, List<Loop> loops, IterationSpace inside, boolean guarded) {
    this.builder = builder;
    this.loops = loops;
    this.inside = inside;
    this.guarded = guarded;
  }

  List<Node> write(List<Integer> order) {
    // If the nest has no iteration, the new bounds could overflow, so it gets a guard.
    IntegerSet entered = inside.domain().projectOut(inside.dimensions());
    IntegerSet context = builder.model().context();
    if (context.and(entered).isEmpty()) {
      throw MissedReason.NEVER_RUNS.at(builder.origin());
    }
    Term nonEmpty = entered.condition(context);
    requireFit(nonEmpty, context);
    return builder.guarded(nonEmpty, write(order, context.and(entered)));
  }

  private List<Node> write(List<Integer> order, IntegerSet context) {
    if (order.isEmpty()) {
      Term exact = inside.domain().condition(context);
      requireFit(exact, context);
      return builder.guarded(exact, loops.getLast().body());
    }
    Loop loop = loops.get(order.getFirst());
    String name = inside.dimensions().get(order.getFirst());
    List<Integer> rest = order.subList(1, order.size());
    IntegerSet values =
        inside.domain().projectOut(rest.stream().map(inside.dimensions()::get).toList());
    Range range = builder.range(values, name, context);
    LoopRange trip = new LoopRange(loop);
    boolean upwards = trip.direction() > 0;
    Term first = upwards ? range.low() : range.high();
    Term limit =
        (upwards ? range.high() : range.low()).plus(trip.isStrict() ? trip.direction() : 0);
    requireFit(range.guard(), context);
    IntegerSet reached = context.and(range.guard());
    Loop header =
        loop.withRange(
            bound(first, trip.type(), reached),
            loop.bound(),
            bound(limit, trip.type(), reached),
            loop.step());
    builder.exprs().bind(name, loop.counter(), range, 1);
    IntegerSet within = reached.and(range.contains(Affine.of(name)));
    return builder.guarded(range.guard(), List.of(header.withBody(write(rest, within))));
  }

  private Expr bound(Term term, Type type, IntegerSet context) {
    requireFit(term, context);
    if (!type.sameValuesAs(Type.LONG)) {
      requireWithin(term, type, context);
    }
    Expr written = builder.exprs().write(term);
    // Sums wrap around alike in any type of one width.
    return term instanceof Affine
            && Uses.accesses(written).allMatch(name -> name.type().sameValuesAs(type))
        ? uncast(written)
        : IntegerExprs.as(type, written);
  }

  private static Expr uncast(Expr expr) {
    return switch (expr) {
      case Cast cast -> cast.operand();
      case Binary binary ->
          IntegerExprs.combine(binary.operator(), uncast(binary.left()), uncast(binary.right()));
      default -> expr;
    };
  }

  /**
   * Each sum in {@code term} must fit the type that it is computed in, with or without its
   * constant.
   */
  private void requireFit(Term term, IntegerSet context) {
    switch (term) {
      case Operation operation -> operation.operands().forEach(part -> requireFit(part, context));
      case Affine sum when builder.exprs().counterType().sameValuesAs(Type.INT) && !guarded -> {
        if (sum.coefficients().values().stream().mapToLong(Math::abs).sum() > 2) {
          throw MissedReason.BOUNDS_OVERFLOW.at(builder.origin());
        }
        requireWithin(sum, Type.INT, context);
        requireWithin(sum.keeping(_ -> true), Type.INT, context);
      }
      case Affine _ -> {}
    }
  }

  private void requireWithin(Term term, Type type, IntegerSet context) {
    List<Term> needed = new ArrayList<>();
    if (type.bits() < Integer.SIZE) {
      // OpenMP counts the iterations in this type too.
      needed.add(term.atLeast(Affine.of(0)));
    } else if (type.isUnsigned() || !guarded) {
      needed.add(term.atLeast(Affine.of(least(type))));
    }
    if (type.bits() < Integer.SIZE || (type.bits() == Integer.SIZE && !guarded)) {
      needed.add(term.atMost(Affine.of(greatest(type))));
    }
    if (!context.and(parametersFitTheirTypes()).implies(Term.all(needed))) {
      throw MissedReason.BOUNDS_OVERFLOW.at(builder.origin());
    }
  }

  private Term parametersFitTheirTypes() {
    return Term.all(
        builder.model().assumptions().parameters().stream()
            .filter(parameter -> parameter.value().type().bits() <= Integer.SIZE)
            .map(parameter -> {
              Type type = parameter.value().type();
              return Affine.of(parameter.name())
                  .between(Affine.of(least(type)), Affine.of(greatest(type)));
            })
            .toList());
  }

  private static long least(Type type) {
    return type.isUnsigned() ? 0 : -greatest(type) - 1;
  }

  private static long greatest(Type type) {
    return (1L << (type.bits() - (type.isUnsigned() ? 0 : 1))) - 1;
  }
}
