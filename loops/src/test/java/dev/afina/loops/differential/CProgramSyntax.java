package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;

final class CProgramSyntax implements ProgramSyntax {
  @Override
  public String element(String array, String... subscripts) {
    return array + "[" + String.join("][", subscripts) + "]";
  }

  @Override
  public String block(String array, String row, String column) {
    return element(array, row, column);
  }

  @Override
  public String real(String digits) {
    return digits;
  }

  @Override
  public String intrinsic(String name, String... arguments) {
    return (name.matches("abs|min|max") ? "f" : "")
        + name
        + "("
        + String.join(", ", arguments)
        + ")";
  }

  @Override
  public String lesser(String index, String other) {
    return "MIN(%s, %s)".formatted(index, other);
  }

  @Override
  public String both(String condition, String other) {
    return condition + " && " + other;
  }

  @Override
  public String assign(String target, String value) {
    return "%s = %s;\n".formatted(target, value);
  }

  @Override
  public String loop(String counter, String first, String last, boolean descends, String body) {
    return (descends
            ? "for (%1$s = %3$s; %1$s >= %2$s; %1$s--) {\n%4$s}\n"
            : "for (%1$s = %2$s; %1$s <= %3$s; %1$s++) {\n%4$s}\n")
        .formatted(counter, first, last, body.indent(2));
  }

  @Override
  public String when(String condition, String whenTrue, String whenFalse) {
    return "if (%s) {\n%s}%s\n"
        .formatted(
            condition,
            whenTrue.indent(2),
            whenFalse.isEmpty() ? "" : " else {\n" + whenFalse.indent(2) + "}");
  }

  @Override
  public String leave() {
    return "return;\n";
  }

  @Override
  public String directive(String words) {
    return words.startsWith("end") ? "" : "#pragma omp " + words.replace("do", "for") + "\n";
  }

  @Override
  public String parallel(String clauses, String body) {
    return directive("parallel" + clauses) + "{\n" + body.indent(2) + "}\n";
  }

  @Override
  public String withoutBarrier(String clauses, String loop) {
    return directive("do nowait" + clauses) + loop;
  }

  @Override
  public String call(String procedure, List<String> arguments) {
    return procedure + "(" + String.join(", ", arguments) + ");\n";
  }

  @Override
  public String procedure(String name, List<Parameter> parameters, String body) {
    String list = parameters.stream().map(CProgramSyntax::declaration).collect(joining(", "));
    return "static void %s(%s) {\n  int i, j, c, up;\n  double t, u, v[3], line[SIZE];\n%s}\n"
        .formatted(name, list.isEmpty() ? "void" : list, body.indent(2));
  }

  private static String declaration(Parameter parameter) {
    return switch (parameter.kind()) {
      case INTEGER -> "int " + parameter.name();
      case REAL -> "double " + parameter.name();
      case BLOCK -> "double " + parameter.name() + "[3]";
      case GRID -> "double " + parameter.name() + "[SIZE][SIZE]";
      case SHAPED_GRID -> "double (*" + parameter.name() + ")[SIZE]";
    };
  }

  @Override
  public String function(String name, String limit, String below, String otherwise) {
    return "static double %s(double r) {\n  if (r < %s) return %s;\n  return %s;\n}\n"
        .formatted(name, limit, below, otherwise);
  }

  @Override
  public String unit(String entry, List<String> procedures) {
    return String.join("", procedures);
  }

  @Override
  public String prelude() {
    return """
    #include <math.h>
    #define SIZE 24
    #define MIN(x, y) ((x) < (y) ? (x) : (y))
    void original_ran_(void);
    double g[SIZE][SIZE][3], h[SIZE][SIZE][3], x[SIZE][SIZE], y[SIZE][SIZE], z[SIZE][SIZE];
    double w[SIZE], list[SIZE * SIZE], total, last, scale, (*p)[SIZE], (*q)[SIZE];
    int n, m, length;
    """;
  }

  @Override
  public String table(List<String> entries) {
    return """
    void run(int entry, int aliasing) {
      static void (*const entries[])(void) = {%s};
      p = x;
      q = aliasing == 0 ? z : aliasing == 1 ? x : y;
      entries[entry]();
    }
    """
        .formatted(String.join(", ", entries));
  }
}
