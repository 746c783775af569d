package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Probe;
import dev.afina.ir.Node;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the calls to the probe runtime, in blocks of their own that leave the nest outside. */
record ProbeCalls(Placement placement, Probe probe) {

  String before() {
    return block(List.of("enter"), List.of());
  }

  String after() {
    return block(
        probe.footprint().isEmpty() ? List.of("leave") : List.of("leave", "seal"),
        probe.footprint());
  }

  /** Calls the first of {@code routines}, then runs {@code footprint}, then calls any other. */
  private String block(List<String> routines, List<Node> footprint) {
    Style style = placement.style();
    ExpressionPrinter expressions = new ExpressionPrinter(placement);
    LineWriter body = new LineWriter(style, 1);
    body.statement("interface");
    routines.forEach(routine -> declare(body, routine, "integer(c_int), value"));
    if (!footprint.isEmpty()) {
      declare(body, "observe_real", "real(c_double), value");
      declare(body, "observe_integer", "integer(c_long_long), value");
    }
    body.statement("end interface");
    call(body, routines.getFirst());
    new NodePrinter(body, expressions, style, Directives.COMPILER_HINTS).print(footprint);
    routines.stream().skip(1).forEach(routine -> call(body, routine));

    LineWriter lines = new LineWriter(style, 0);
    new BlockConstruct(style, expressions, BlockConstruct.declaredBy(footprint))
        .write(lines, () -> lines.verbatim(body.toString()));
    return lines.toString();
  }

  /** The routine is pure so that pure procedures can call it. gfortran still keeps the calls. */
  static void declare(LineWriter lines, String routine, String... argumentTypes) {
    List<String> arguments =
        IntStream.range(0, argumentTypes.length).mapToObj(at -> "afina_" + at).toList();
    lines.statement(
        "pure subroutine afina_" + routine + "(" + String.join(", ", arguments) + ") bind(c)");
    lines.statement("use, intrinsic :: iso_c_binding");
    for (int at = 0; at < argumentTypes.length; at++) {
      lines.statement(argumentTypes[at] + " :: " + arguments.get(at));
    }
    lines.statement("end subroutine");
  }

  private void call(LineWriter lines, String routine) {
    lines.statement("call afina_" + routine + "(" + probe.id() + "_4)");
  }
}
