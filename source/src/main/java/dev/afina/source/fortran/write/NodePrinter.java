package dev.afina.source.fortran.write;

import dev.afina.nest.Execution;
import dev.afina.nest.Expr;
import dev.afina.nest.Node;
import dev.afina.nest.Operator;
import dev.afina.nest.Type;
import dev.afina.source.read.Directives;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints loops, guards and statements. */
final class NodePrinter {
  private static final String OBSERVE_REAL = "call afina_observe_real(";

  private final Lines lines;
  private final ExpressionPrinter expressions;
  private final Style style;
  private final Directives directives;

  NodePrinter(Lines lines, ExpressionPrinter expressions, Style style, Directives directives) {
    this.lines = lines;
    this.expressions = expressions;
    this.style = style;
    this.directives = directives;
  }

  void print(List<Node> nodes) {
    for (Node node : nodes) {
      switch (node) {
        case Node.Loop loop -> loop(loop);
        case Node.If guard -> guard(guard);
        case Node.Assign assign -> lines.statement(assignment(assign));
        case Node.Continue _ -> lines.keywords("cycle");
        case Node.Declare declare ->
            declare
                .initial()
                .ifPresent(value ->
                    lines.statement(assignment(Expr.Access.of(declare.variable()), value)));
        case Node.Break _ -> lines.keywords("exit");
        case Node.Block _, Node.Opaque _ ->
            throw new IllegalArgumentException("no version holds " + node);
        case Node.Observe(Expr value) -> observe(value);
      }
    }
  }

  void printIndented(List<Node> nodes) {
    lines.indented(() -> print(nodes));
  }

  /** {@code if (condition) then}, or the same with {@code else if}. */
  void test(String keyword, Expr condition) {
    lines.statement(
        style.cased(keyword + " (") + expressions.print(condition) + style.cased(") then"));
  }

  private String assignment(Node.Assign assign) {
    Expr target = assign.written();
    return assignment(
        target,
        assign
            .update()
            .<Expr>map(update -> new Expr.Binary(update, target, assign.value(), target.type()))
            .orElse(assign.value()));
  }

  private String assignment(Expr target, Expr value) {
    return expressions.print(target) + " = " + expressions.storedIn(value, target.type());
  }

  private void guard(Node.If guard) {
    if (guard.whenFalse().isEmpty()
        && guard.whenTrue().size() == 1
        && guard.whenTrue().getFirst() instanceof Node.Assign assign) {
      String line =
          style.cased("if (") + expressions.print(guard.condition()) + ") " + assignment(assign);
      if (lines.fits(line)) {
        lines.statement(line);
        return;
      }
    }
    test("if", guard.condition());
    printIndented(guard.whenTrue());
    List<Node> rest = guard.whenFalse();
    while (rest.size() == 1 && rest.getFirst() instanceof Node.If next) {
      test("else if", next.condition());
      printIndented(next.whenTrue());
      rest = next.whenFalse();
    }
    if (!rest.isEmpty()) {
      lines.keywords("else");
      printIndented(rest);
    }
    lines.keywords("end if");
  }

  private void loop(Node.Loop loop) {
    Execution execution = loop.execution();
    boolean threads =
        directives == Directives.OPEN_MP && execution.threads() != Execution.Threads.NONE;
    String construct = threads ? (execution.vector() ? "parallel do simd" : "parallel do") : "simd";
    if (directives == Directives.OPEN_MP && (threads || execution.vector())) {
      String schedule =
          execution.threads() == Execution.Threads.DYNAMIC ? " schedule(dynamic)" : "";
      lines.directive(style.cased("!$omp"), style.cased(construct + schedule) + privates(loop));
    } else if (execution.vector()) {
      lines.directive("!GCC$", style.cased("ivdep"));
    }
    Type type = loop.counter().type();
    boolean byOne = loop.step() instanceof Expr.IntegerLiteral(long step, _) && step == 1;
    lines.statement(
        style.cased("do ")
            + expressions.name(loop.counter())
            + " = "
            + expressions.storedIn(loop.first(), type)
            + ", "
            + expressions.storedIn(last(loop), type)
            + (byOne ? "" : ", " + expressions.storedIn(loop.step(), type)));
    printIndented(loop.body());
    lines.keywords("end do");
    if (threads) {
      lines.directive(style.cased("!$omp"), style.cased("end " + construct));
    }
  }

  private static Expr last(Node.Loop loop) {

    return switch (loop.bound()) {
      case BELOW -> plus(loop.limit(), -1);
      case ABOVE -> plus(loop.limit(), 1);
      case UP_TO, DOWN_TO, BY_STEP -> loop.limit();
    };
  }

  /** Folded into the constants of {@code value}, so that nobody has to read {@code n + 1 - 1}. */
  private static Expr plus(Expr value, long offset) {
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

  /** All declarations stand before the loops, so what belongs inside one is private to it. */
  private String privates(Node.Loop loop) {
    String names =
        Stream.concat(
                loop.execution().privates().stream(),
                Block.declaredBy(loop.body()).stream().map(Node.Declare::variable))
            .filter(variable -> !variable.equals(loop.counter()))
            .map(expressions::name)
            .distinct()
            .collect(Collectors.joining(", "));
    return names.isEmpty() ? "" : style.cased(" private(") + names + ")";
  }

  private void observe(Expr value) {
    Type type = value.type();
    switch (type.kind()) {
      case SIGNED, UNSIGNED ->
          lines.statement("call afina_observe_integer(" + expressions.as(value, Type.LONG) + ")");
      case BOOLEAN ->
          observe(
              new Expr.Conditional(
                  value,
                  new Expr.IntegerLiteral(1, Type.LONG),
                  new Expr.IntegerLiteral(0, Type.LONG),
                  Type.LONG));
      case REAL -> observeReal(expressions.print(value), type.bits());
      case COMPLEX ->
          Stream.of("real", "aimag")
              .forEach(part ->
                  observeReal(
                      expressions.intrinsic(part, expressions.print(value)), type.bits() / 2));
    }
  }

  private void observeReal(String value, int bits) {
    String nearest = expressions.intrinsic("real", value, "8");
    lines.statement(OBSERVE_REAL + nearest + ")");
    if (bits > Double.SIZE) {
      lines.statement(
          OBSERVE_REAL + expressions.intrinsic("real", "(" + value + ") - " + nearest, "8") + ")");
    }
  }
}
