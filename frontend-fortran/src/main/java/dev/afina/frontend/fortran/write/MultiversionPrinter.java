package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Multiversion;
import dev.afina.ir.Node;
import java.util.List;

/** Prints the versions of a nest, and the calls by which the probe runtime chooses among them. */
record MultiversionPrinter(Placement placement, Multiversion nest, Directives directives) {

  String text() {
    LineWriter lines = new LineWriter(placement.style(), 0);
    BlockConstruct.keepOutside(placement, lines);
    lines.keywords("block");
    declare(lines);
    measureSize(lines);
    lines.statement(
        "call afina_choose(%d_4, afina_size, %s)".formatted(nest.id(), nest.variable()));
    for (int number = 1; number <= nest.versions().size(); number++) {
      lines.statement("if (" + nest.test(number) + ") then");
      lines.statement(nest.variable() + " = 0");
      lines.verbatim(
          new TunedNestPrinter(placement, nest.versions().get(number - 1), directives)
              .alone(nest.variable() + " = " + number));
      lines.keywords("end if");
    }
    lines.statement("if (" + nest.test(0) + ") then");
    placement.original().lines().forEach(lines::verbatim);
    lines.keywords("end if");
    lines.statement("call afina_finish(%d_4, %s)".formatted(nest.id(), nest.variable()));
    lines.keywords("end block");
    return lines.toString();
  }

  private void declare(LineWriter lines) {
    String number = "integer(c_int), value";
    lines.statement("interface");
    ProbeCalls.declare(
        lines, "choose", number, "integer(c_long_long), value", "integer(c_int), intent(out)");
    ProbeCalls.declare(lines, "finish", number, number);
    lines.statement("end interface");
    lines.statement(
        (placement.isPure() ? "integer(4) :: " : "integer(4), volatile :: ") + nest.variable());
    lines.statement("integer(8) :: afina_size");
  }

  /**
   * In a block of its own, since an intrinsic that it declares must not hide a name of the nest.
   */
  private void measureSize(LineWriter lines) {
    Node.Loop root = (Node.Loop) placement.nodes().getFirst();
    ExpressionPrinter expressions = new ExpressionPrinter(placement);
    String limit = expressions.print(root.limit());
    String first = expressions.print(root.first());
    new BlockConstruct(placement.style(), expressions, List.of())
        .write(
            lines,
            () -> {
              lines.statement("afina_size = " + limit);
              lines.statement("afina_size = afina_size - (" + first + ")");
            });
  }
}
