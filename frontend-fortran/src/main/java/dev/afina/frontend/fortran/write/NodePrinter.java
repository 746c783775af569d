package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.stream.Stream;

/** Prints loops, guards and statements. */
final class NodePrinter {
  private static final String OBSERVE_REAL = "call afina_observe_real(";

  private final LineWriter lines;
  private final ExpressionPrinter expressions;
  private final StatementPrinter statements;
  private final Style style;
  private final Directives directives;
  private final Regions regions;

  /** May write a parallel region around a loop that threads share. */
  interface Regions {
    /** False if it wrote nothing, and did not run {@code printing}. */
    boolean around(Node.Loop loop, Runnable printing);
  }

  NodePrinter(LineWriter lines, ExpressionPrinter expressions, Style style, Directives directives) {
    this(lines, expressions, style, directives, (_, _) -> false);
  }

  NodePrinter(
      LineWriter lines,
      ExpressionPrinter expressions,
      Style style,
      Directives directives,
      Regions regions) {
    this.regions = regions;
    this.lines = lines;
    this.expressions = expressions;
    this.statements = new StatementPrinter(expressions, style);
    this.style = style;
    this.directives = directives;
  }

  void print(List<Node> nodes) {
    for (Node node : nodes) {
      switch (node) {
        case Node.Loop loop -> loop(loop);
        case Node.If guard -> guard(guard);
        case Node.Assign assign -> lines.statement(statements.assignment(assign));
        case Node.Continue _ -> lines.keywords("cycle");
        case Node.Declare declare ->
            declare
                .initial()
                .ifPresent(value ->
                    lines.statement(
                        statements.assignment(Expr.Access.of(declare.variable()), value)));
        case Node.Break _ -> lines.keywords("exit");
        case Node.Block _, Node.Opaque _ ->
            throw new IllegalArgumentException("no version holds " + node);
        case Node.Observe(Expr value) -> observe(value);
      }
    }
  }

  private void printIndented(List<Node> nodes) {
    lines.indented(() -> print(nodes));
  }

  /** {@code if (condition) then}, or the same with {@code else if}. */
  void test(String keyword, Expr condition) {
    lines.statement(
        style.cased(keyword + " (") + expressions.print(condition) + style.cased(") then"));
  }

  private void guard(Node.If guard) {
    if (guard.whenFalse().isEmpty()
        && guard.whenTrue().size() == 1
        && guard.whenTrue().getFirst() instanceof Node.Assign assign) {
      String line =
          style.cased("if (")
              + expressions.print(guard.condition())
              + ") "
              + statements.assignment(assign);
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
    String construct = StatementPrinter.construct(execution);
    if (directives.startsThreads(loop)) {
      String inRegion = execution.vector() ? "do simd" : "do";
      if (!regions.around(loop, () -> shared(loop, inRegion, inRegion + " nowait"))) {
        shared(loop, construct, construct);
      }
      return;
    }
    if (execution.vector() && directives == Directives.OPEN_MP) {
      opening(loop, construct);
    } else if (execution.vector()) {
      lines.directive(lines.margin(), "!GCC$", style.cased("ivdep"));
    }
    plain(loop);
  }

  private void shared(Node.Loop loop, String construct, String ending) {
    opening(loop, construct);
    plain(loop);
    lines.directive(lines.margin(), style.cased("!$omp"), style.cased("end " + ending));
  }

  private void opening(Node.Loop loop, String construct) {
    // All declarations stand before the loops, so a loop's own variables must be made private.
    Stream<Variable> locals =
        BlockConstruct.declaredBy(loop.body()).stream().map(Node.Declare::variable);
    lines.directive(
        lines.margin(),
        style.cased("!$omp"),
        style.cased(construct) + statements.clauses(loop, locals));
  }

  private void plain(Node.Loop loop) {
    lines.statement(style.cased("do ") + statements.range(loop, ", "));
    printIndented(loop.body());
    lines.keywords("end do");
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
