package dev.afina.transform.bounds;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.text.IrPrinter;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An integer expression as a sum of multiples, for questions that need no solver.
 *
 * @param multiples the coefficient of each part that is not a sum, such as {@code n} or {@code i *
 *     m}
 */
public record LinearExpr(Map<Expr, Long> multiples, long constant) {

  public static LinearExpr of(Expr expr) {
    Expr plain = Rewrite.plain(expr);
    LinearExpr whole = new LinearExpr(Map.of(plain, 1L), 0);
    return switch (plain) {
      case IntegerLiteral literal -> new LinearExpr(Map.of(), literal.value());
      case Unary unary when unary.operator() == Prefix.NEGATE -> of(unary.operand()).times(-1);
      case Cast cast when keepsValue(cast) -> of(cast.operand());
      case Binary binary when binary.type().isInteger() ->
          switch (binary.operator()) {
            case ADD -> of(binary.left()).plus(of(binary.right()));
            case SUBTRACT -> of(binary.left()).plus(of(binary.right()).times(-1));
            case MULTIPLY -> product(of(binary.left()), of(binary.right())).orElse(whole);
            default -> whole;
          };
      default -> whole;
    };
  }

  /** The number that {@code expr} is, whatever the build. */
  public static OptionalLong constant(Expr expr) {
    OptionalLong value = of(expr).value();
    boolean wraps = expr.type().isUnsigned() && value.orElse(0) < 0;
    return wraps ? OptionalLong.empty() : value;
  }

  /** {@code left - right}, if that is a number. */
  public static OptionalLong difference(Expr left, Expr right) {
    return of(left).minus(of(right)).value();
  }

  /** Whether two lists of subscripts are apart by a number in some dimension. */
  public static boolean differ(List<LinearExpr> one, List<LinearExpr> other) {
    return IntStream.range(0, one.size())
        .anyMatch(at ->
            one.get(at).constant != other.get(at).constant
                && one.get(at).multiples.equals(other.get(at).multiples));
  }

  public LinearExpr minus(LinearExpr other) {
    return plus(other.times(-1));
  }

  /** The multiple of {@code counter}; empty if that also stands inside another part. */
  public OptionalLong coefficient(Variable counter) {
    Expr own = Expr.Access.of(counter);
    return multiples.keySet().stream()
            .anyMatch(part -> !part.equals(own) && Uses.mentions(part, counter))
        ? OptionalLong.empty()
        : OptionalLong.of(multiples.getOrDefault(own, 0L));
  }

  public OptionalLong value() {
    return multiples.isEmpty() ? OptionalLong.of(constant) : OptionalLong.empty();
  }

  private static boolean keepsValue(Cast cast) {
    Type from = cast.operand().type();
    if (cast.operand() instanceof IntegerLiteral literal && cast.type().isInteger()) {
      return IntegerExprs.holds(cast.type(), literal.value());
    }
    return cast.type().isInteger()
        && from.isInteger()
        && (cast.type().bits() > from.bits()
            ? !cast.type().isUnsigned()
            : cast.type().sameValuesAs(from));
  }

  private static Optional<LinearExpr> product(LinearExpr left, LinearExpr right) {
    if (left.multiples.isEmpty()) {
      return Optional.of(right.times(left.constant));
    }
    return right.multiples.isEmpty() ? Optional.of(left.times(right.constant)) : Optional.empty();
  }

  public LinearExpr plus(long amount) {
    return new LinearExpr(multiples, constant + amount);
  }

  /** With {@code value} for {@code counter}; empty if that also stands inside another part. */
  public Optional<LinearExpr> with(Variable counter, LinearExpr value) {
    LinearExpr own = of(Expr.Access.of(counter));
    return coefficient(counter).stream()
        .mapToObj(factor -> plus(value.minus(own).times(factor)))
        .findFirst();
  }

  private LinearExpr plus(LinearExpr other) {
    Map<Expr, Long> sum = new HashMap<>(multiples);
    other.multiples.forEach((part, factor) -> sum.merge(part, factor, Long::sum));
    sum.values().removeIf(factor -> factor == 0);
    return new LinearExpr(sum, constant + other.constant);
  }

  private LinearExpr times(long factor) {
    Map<Expr, Long> scaled = new HashMap<>(multiples);
    scaled.replaceAll((_, own) -> own * factor);
    return new LinearExpr(scaled, constant * factor);
  }

  /** As a sum in the type of its parts, in an order that is the same in every run. */
  public Expr toExpr() {
    Expr sum = IntegerExprs.number(0);
    List<Map.Entry<Expr, Long>> terms =
        multiples.entrySet().stream()
            .sorted(
                Comparator.<Map.Entry<Expr, Long>, Boolean>comparing(term -> term.getValue() < 0)
                    .thenComparing(term -> term.getKey().toString()))
            .toList();
    for (Map.Entry<Expr, Long> term : terms) {
      sum =
          IntegerExprs.moved(
              sum,
              Long.signum(term.getValue()),
              IntegerExprs.times(Math.abs(term.getValue()), term.getKey()));
    }
    return IntegerExprs.plus(sum, constant);
  }

  @Override
  public String toString() {
    Stream<String> terms =
        multiples.entrySet().stream()
            .map(term ->
                (term.getValue() == 1 ? "" : term.getValue() + " * ")
                    + IrPrinter.brief().print(term.getKey()))
            .sorted();
    return Stream.concat(
            terms,
            Stream.of(Long.toString(constant)).filter(_ -> constant != 0 || multiples.isEmpty()))
        .collect(Collectors.joining(" + "))
        .replace("+ -", "- ");
  }
}
