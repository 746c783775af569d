package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Quotes an element or an index in a message. What C and Fortran spell differently is left out. */
public final class Spelling {
  private static final Map<Operator, String> SIGNS =
      Map.of(
          Operator.ADD,
          " + ",
          Operator.SUBTRACT,
          " - ",
          Operator.MULTIPLY,
          "*",
          Operator.DIVIDE,
          "/");

  private Spelling() {}

  /** With the path to it, as in {@code m->data}, since two structures may have the same member. */
  public static String of(Variable variable) {
    String path = variable.spelling().stream().findFirst().orElse("").replaceFirst("[\\[(]$", "");
    return path.endsWith(variable.name()) ? path : variable.name();
  }

  public static String of(Expr expr) {
    return switch (expr) {
      case IntegerLiteral literal -> Long.toString(literal.value());
      case Access access when !access.variable().spelling().isEmpty() ->
          interleaved(access.variable().spelling(), access.subscripts());
      case Macro macro -> interleaved(macro.spelling(), macro.arguments());
      case Parenthesized parenthesized -> "(" + of(parenthesized.inner()) + ")";
      case Cast cast -> operand(cast.operand());
      case Unary unary when unary.operator() == Prefix.NEGATE -> "-" + operand(unary.operand());
      case Binary binary when SIGNS.containsKey(binary.operator()) ->
          (isSum(binary) ? of(binary.left()) : operand(binary.left()))
              + SIGNS.get(binary.operator())
              + operand(binary.right());
      default -> "...";
    };
  }

  private static String operand(Expr expr) {
    return isSum(expr) ? "(" + of(expr) + ")" : of(expr);
  }

  private static boolean isSum(Expr expr) {
    return expr instanceof Binary binary && binary.is(Operator.ADD, Operator.SUBTRACT);
  }

  private static String interleaved(List<String> pieces, List<Expr> parts) {
    return pieces.getFirst()
        + IntStream.range(0, parts.size())
            .mapToObj(k -> of(parts.get(k)) + pieces.get(k + 1))
            .collect(Collectors.joining());
  }
}
