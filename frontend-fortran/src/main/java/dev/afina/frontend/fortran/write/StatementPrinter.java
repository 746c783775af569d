package dev.afina.frontend.fortran.write;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints assignments, loop ranges and OpenMP clauses, for both tuning and refactoring. */
record StatementPrinter(ExpressionPrinter expressions, Style style) {

  String assignment(Node.Assign assign) {
    Expr target = assign.written();
    return assignment(
        target,
        assign
            .update()
            .<Expr>map(update -> new Expr.Binary(update, target, assign.value(), target.type()))
            .orElse(assign.value()));
  }

  String assignment(Expr target, Expr value) {
    return expressions.print(target) + " = " + expressions.storedIn(value, target.type());
  }

  /** {@code i = 1, n}, or with another {@code separator} between the bounds. */
  String range(Node.Loop loop, String separator) {
    Type type = loop.counter().type();
    boolean byOne = loop.step() instanceof Expr.IntegerLiteral(long step, _) && step == 1;
    return expressions.name(loop.counter())
        + " = "
        + expressions.storedIn(loop.first(), type)
        + separator
        + expressions.storedIn(last(loop), type)
        + (byOne ? "" : separator + expressions.storedIn(loop.step(), type));
  }

  private static Expr last(Node.Loop loop) {

    return switch (loop.bound()) {
      case BELOW -> plus(loop.limit(), -1);
      case ABOVE -> plus(loop.limit(), 1);
      case UP_TO, DOWN_TO, BY_STEP -> loop.limit();
    };
  }

  /** {@code value + offset}, folded so that nobody has to read {@code n + 1 - 1}. */
  static Expr plus(Expr value, long offset) {
    Type type = value.type();
    return switch (value) {
      case Expr.IntegerLiteral(long number, _) -> new Expr.IntegerLiteral(number + offset, type);
      case Expr.Binary(Operator operator, Expr left, Expr right, _)
          when (operator == Operator.MIN || operator == Operator.MAX)
              && left.type().sameValuesAs(right.type()) ->
          new Expr.Binary(operator, plus(left, offset), plus(right, offset), type);
      case Expr.Binary(Operator operator, Expr left, Expr.IntegerLiteral(long number, _), _)
          when (operator == Operator.ADD || operator == Operator.SUBTRACT)
              && left.type().sameValuesAs(type) ->
          plus(left, operator == Operator.ADD ? offset + number : offset - number);
      case Expr.Binary(Operator operator, Expr left, Expr right, _)
          when (operator == Operator.ADD || operator == Operator.SUBTRACT)
              && left instanceof Expr.Binary sum
              && sum.right() instanceof Expr.IntegerLiteral(long number, _)
              && sum.operator() == (offset < 0 ? Operator.ADD : Operator.SUBTRACT)
              && number == Math.abs(offset)
              && sum.left().type().sameValuesAs(type) ->
          new Expr.Binary(operator, sum.left(), right, type);
      default ->
          offset == 0
              ? value
              : new Expr.Binary(
                  offset > 0 ? Operator.ADD : Operator.SUBTRACT,
                  value,
                  new Expr.IntegerLiteral(Math.abs(offset), type),
                  type);
    };
  }

  /** The OpenMP construct for {@code execution}. */
  static String construct(Execution execution) {
    if (execution.threads() == Execution.Threads.NONE) {
      return "simd";
    }
    return execution.vector() ? "parallel do simd" : "parallel do";
  }

  /** The OpenMP directive for {@code loop}, to which {@code locals} are private as well. */
  String directive(Node.Loop loop, Stream<Variable> locals) {
    return style.cased(construct(loop.execution())) + clauses(loop, locals);
  }

  /** What follows the name of the construct in that directive. */
  String clauses(Node.Loop loop, Stream<Variable> locals) {
    Execution execution = loop.execution();
    String schedule = execution.threads() == Execution.Threads.DYNAMIC ? " schedule(dynamic)" : "";
    OptionalInt lanes = execution.lanes();
    String length = lanes.isPresent() ? " simdlen(" + lanes.getAsInt() + ")" : "";
    Stream<Variable> privates =
        Stream.concat(execution.privates().stream(), locals)
            .filter(variable -> !variable.equals(loop.counter()));
    return style.cased(schedule + length)
        + clause("private(", privates)
        + clause("lastprivate(", execution.lastPrivates().stream())
        + execution.reductions().stream()
            .map(reduction ->
                clause(
                    "reduction(" + identifier(reduction.operator()) + ":",
                    Stream.of(reduction.variable())))
            .collect(Collectors.joining());
  }

  /** The operator of a reduction clause. If it is an intrinsic's name, that must not be hidden. */
  private String identifier(Operator reduction) {
    String symbol = expressions.symbol(reduction);
    if (Precedence.of(reduction) == Precedence.PRIMARY) {
      expressions.intrinsic(symbol);
    }
    return symbol;
  }

  /** A blank and the clause that starts with {@code opening}; nothing if it has no variables. */
  String clause(String opening, Stream<Variable> variables) {
    String names = variables.map(expressions::name).distinct().collect(Collectors.joining(", "));
    return names.isEmpty() ? "" : " " + style.cased(opening) + names + ")";
  }
}
