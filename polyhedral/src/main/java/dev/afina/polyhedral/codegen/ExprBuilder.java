package dev.afina.polyhedral.codegen;

import static dev.afina.transform.bounds.IntegerExprs.arithmetic;
import static dev.afina.transform.bounds.IntegerExprs.test;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Parameter;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Magnitudes;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Rewrite;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Writes terms as expressions, and keeps track of how large their values can get. */
final class ExprBuilder {
  private final Map<String, Expr> meanings = new LinkedHashMap<>();
  private final Map<String, Term> definitions = new HashMap<>();
  private final Magnitudes magnitudes;
  private final Type counterType;

  ExprBuilder(Model model) {
    magnitudes = model.assumptions().magnitudes();
    boolean plain =
        model.statements().stream()
            .flatMap(statement -> statement.space().loops().stream())
            .allMatch(loop -> loop.counter().type().sameValuesAs(Type.INT));
    counterType = plain ? Type.INT : Type.LONG;
    for (Parameter parameter : model.assumptions().parameters()) {
      Expr value = parameter.value();
      boolean fits =
          !value.type().isUnsigned()
              && value.type().bits() >= Integer.SIZE
              && value.type().bits() <= counterType.bits();
      meanings.put(parameter.name(), fits ? value : new Cast(value, counterType));
    }
  }

  /** Signed, since the new bounds subtract freely. */
  Type counterType() {
    return counterType;
  }

  Magnitudes magnitudes() {
    return magnitudes;
  }

  /** A name for a loop that is yet to be {@link #bind bound}. */
  String fresh() {
    String name = "v" + meanings.size();
    meanings.put(name, number(0));
    return name;
  }

  void bind(String name, Variable counter, Range range, int step) {
    meanings.put(name, IntegerExprs.exactly(counterType, Access.of(counter)));
    magnitudes.define(name, range.low(), range.high(), step);
  }

  /** Lets {@code name} stand for {@code value}, and not for a variable of its own. */
  void define(String name, Term value) {
    definitions.put(name, value);
  }

  static Expr number(long value) {
    return new IntegerLiteral(value, Type.INT);
  }

  /** {@code value} beside an operand of {@code type}, with a cast where a compiler would warn. */
  static Expr operandOf(Type type, Expr value) {
    return type.rounds() && value.type().bits() > Integer.SIZE ? new Cast(value, type) : value;
  }

  Expr write(Term term) {
    Term defined = definitions.isEmpty() ? term : term.substitute(definitions);
    magnitudes.require(defined);
    return expr(defined);
  }

  private Expr expr(Term term) {
    return switch (term) {
      case Affine affine -> sum(Optional.empty(), affine);
      case Operation operation -> operation(operation);
    };
  }

  private Expr operation(Operation operation) {
    List<Expr> operands = operation.operands().stream().map(this::expr).toList();
    return switch (operation.kind()) {
      case ADD ->
          operation.operand(1) instanceof Affine rest
              ? sum(Optional.of(operands.get(0)), rest)
              : arithmetic(Operator.ADD, operands.get(0), operands.get(1));
      case MULTIPLY -> multiple(operation.constant(), operands.get(0));
      case MIN -> fold(Operator.MIN, operands);
      case MAX -> fold(Operator.MAX, operands);
      case DIVIDE -> fold(Operator.DIVIDE, operands);
      case REMAINDER -> fold(Operator.REMAINDER, operands);
      case FLOOR_DIVIDE -> floor(operation.operand(0), operation.constant());
      case SELECT -> select(operands.get(0), operands.get(1), operands.get(2));
      case AND -> operands.stream().reduce(IntegerExprs::and).orElse(new BooleanLiteral(true));
      case OR ->
          operands.stream()
              .reduce((a, b) -> test(Operator.OR, a, b))
              .orElse(new BooleanLiteral(false));
      case NOT -> Rewrite.not(operands.get(0));
      case EQUAL -> compare(Operator.EQUAL, Operator.EQUAL, operands);
      case AT_MOST -> compare(Operator.LESS_EQUAL, Operator.GREATER_EQUAL, operands);
      case BELOW -> compare(Operator.LESS, Operator.GREATER, operands);
    };
  }

  // floor(x / d) = (x < 0 ? x - d + 1 : x) / d
  private Expr floor(Term dividend, long divisor) {
    Expr lowered =
        select(expr(dividend.below(Affine.ZERO)), expr(dividend.plus(1 - divisor)), expr(dividend));
    return arithmetic(Operator.DIVIDE, lowered, number(divisor));
  }

  private static Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    return new Conditional(
        condition, whenTrue, whenFalse, arithmetic(Operator.MAX, whenTrue, whenFalse).type());
  }

  private static Expr fold(Operator operator, List<Expr> operands) {
    return operands.stream().reduce((a, b) -> arithmetic(operator, a, b)).orElseThrow();
  }

  /** People write {@code n >= 1}, not {@code 1 <= n}. */
  private static Expr compare(Operator operator, Operator mirrored, List<Expr> sides) {
    return sides.get(0) instanceof IntegerLiteral
        ? test(mirrored, sides.get(1), sides.get(0))
        : test(operator, sides.get(0), sides.get(1));
  }

  /** What is added comes before what is taken away, and inner counters before outer names. */
  private Expr sum(Optional<Expr> start, Affine affine) {
    List<String> names =
        List.copyOf(meanings.keySet()).reversed().stream()
            .filter(name -> affine.coefficient(name) != 0)
            .sorted(Comparator.comparing(name -> affine.coefficient(name) < 0))
            .toList();
    if (names.size() < affine.coefficients().size()) {
      throw new IllegalStateException("a name in " + affine + " is not bound");
    }
    long constant = affine.constant();
    Optional<Expr> sum = start;
    if (sum.isEmpty()
        && (names.isEmpty() || (constant > 0 && affine.coefficient(names.getFirst()) < 0))) {
      sum = Optional.of(number(constant));
      constant = 0;
    }
    for (String name : names) {
      long coefficient = affine.coefficient(name);
      Expr meaning = Objects.requireNonNull(meanings.get(name));
      sum =
          Optional.of(
              sum.map(left ->
                      arithmetic(
                          coefficient < 0 ? Operator.SUBTRACT : Operator.ADD,
                          left,
                          multiple(Math.abs(coefficient), meaning)))
                  .orElseGet(() -> multiple(coefficient, meaning)));
    }
    return offset(sum.orElseThrow(), constant);
  }

  static Expr offset(Expr base, long constant) {
    return constant == 0
        ? base
        : arithmetic(
            constant < 0 ? Operator.SUBTRACT : Operator.ADD, base, number(Math.abs(constant)));
  }

  private static Expr multiple(long factor, Expr value) {
    if (factor == -1) {
      return new Unary(Prefix.NEGATE, value, value.type());
    }
    return factor == 1 ? value : arithmetic(Operator.MULTIPLY, number(factor), value);
  }
}
