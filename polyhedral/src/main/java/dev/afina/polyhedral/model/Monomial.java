package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.Rewrite;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One summand of a flat subscript: {@code coefficient * factors * index}.
 *
 * @param factors the stride: values that the nest does not change, in a fixed order
 */
record Monomial(long coefficient, List<Expr> factors, Expr index) {
  static final Expr ONE = new IntegerLiteral(1, Type.INT);

  /**
   * Multiplies out {@code expr}.
   *
   * @param known the factors of strides, in their order; {@link Rewrite#plain} expressions
   */
  static List<Monomial> expand(Expr expr, List<Expr> known) {
    return new Monomial(1, List.of(), Rewrite.plain(expr)).expand(known).toList();
  }

  /** The operands of a product, at any depth. */
  static Stream<Expr> factorsOf(Expr expr) {
    return switch (expr) {
      case Binary binary when binary.is(Operator.MULTIPLY) ->
          Stream.concat(factorsOf(binary.left()), factorsOf(binary.right()));
      case Cast cast when isWide(cast) -> factorsOf(cast.operand());
      default -> Stream.of(expr);
    };
  }

  private static boolean isWide(Cast cast) {
    return cast.type().isInteger()
        && cast.operand().type().isInteger()
        && cast.type().bits() >= Math.max(Integer.SIZE, cast.operand().type().bits());
  }

  private Stream<Monomial> expand(List<Expr> known) {
    if (known.contains(index)) {
      return Stream.of(this);
    }
    return switch (index) {
      case Cast cast when isWide(cast) -> with(1, cast.operand()).expand(known);
      case Unary unary when unary.operator() == Prefix.NEGATE ->
          with(-1, unary.operand()).expand(known);
      case Binary(Operator operator, Expr left, Expr right, Type _)
          when operator == Operator.ADD || operator == Operator.SUBTRACT ->
          Stream.concat(
              with(1, left).expand(known),
              with(operator == Operator.ADD ? 1 : -1, right).expand(known));
      case Binary binary when binary.is(Operator.MULTIPLY) ->
          times(binary.right(), binary.left(), known)
              .or(() -> times(binary.left(), binary.right(), known))
              .map(product -> product.expand(known))
              .orElse(Stream.of(this));
      default -> Stream.of(this);
    };
  }

  private Monomial with(long sign, Expr newIndex) {
    return new Monomial(coefficient * sign, factors, newIndex);
  }

  /** Moves {@code stride} out of the index, if it is a product of numbers and known factors. */
  Optional<Monomial> times(Expr stride, Expr rest, List<Expr> known) {
    long scaled = coefficient;
    List<Expr> all = new ArrayList<>(factors);
    for (Expr factor : factorsOf(stride).toList()) {
      if (factor instanceof IntegerLiteral number && number.value() == (short) number.value()) {
        scaled *= number.value();
      } else if (known.contains(factor)) {
        all.add(factor);
      } else {
        return Optional.empty();
      }
    }
    all.sort(Comparator.comparingInt(known::indexOf));
    return Optional.of(new Monomial(scaled, List.copyOf(all), rest));
  }
}
