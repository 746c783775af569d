package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

final class FortranProgramSyntax implements ProgramSyntax {
  @Override
  public String element(String array, String... subscripts) {
    return array + "(" + String.join(", ", List.of(subscripts).reversed()) + ")";
  }

  /** Both a section and a first element can stand for it. */
  @Override
  public String block(String array, String row, String column) {
    return element(array, row, column, array.equals("g") ? ":" : "0");
  }

  @Override
  public String real(String digits) {
    return digits + "d0";
  }

  @Override
  public String intrinsic(String name, String... arguments) {
    return name + "(" + String.join(", ", arguments) + ")";
  }

  @Override
  public String lesser(String index, String other) {
    return intrinsic("min", index, other);
  }

  @Override
  public String both(String condition, String other) {
    return condition + " .and. " + other;
  }

  @Override
  public String assign(String target, String value) {
    return "%s = %s\n".formatted(target, value);
  }

  @Override
  public String loop(String counter, String first, String last, boolean descends, String body) {
    return (descends ? "do %1$s = %3$s, %2$s, -1\n%4$send do\n" : "do %s = %s, %s\n%send do\n")
        .formatted(counter, first, last, body.indent(2));
  }

  @Override
  public String when(String condition, String whenTrue, String whenFalse) {
    return "if (%s) then\n%s%send if\n"
        .formatted(
            condition,
            whenTrue.indent(2),
            whenFalse.isEmpty() ? "" : "else\n" + whenFalse.indent(2));
  }

  @Override
  public String leave() {
    return "return\n";
  }

  @Override
  public String directive(String words) {
    return "!$omp " + words + "\n";
  }

  @Override
  public String parallel(String clauses, String body) {
    return directive("parallel" + clauses) + body + directive("end parallel");
  }

  @Override
  public String withoutBarrier(String clauses, String loop) {
    return directive("do" + clauses) + loop + directive("end do nowait");
  }

  @Override
  public String call(String procedure, List<String> arguments) {
    return "call " + procedure + "(" + String.join(", ", arguments) + ")\n";
  }

  @Override
  public String procedure(String name, List<Parameter> parameters, String body) {
    return "subroutine %s(%s)\n%s  integer :: i, j, c, up\n  real(8) :: t, u, v(0:2), line(0:size_ - 1)\n%send subroutine\n"
        .formatted(
            name,
            parameters.stream().map(Parameter::name).collect(joining(", ")),
            parameters.stream().map(FortranProgramSyntax::declaration).collect(joining()),
            body.indent(2));
  }

  private static String declaration(Parameter parameter) {
    return switch (parameter.kind()) {
      case INTEGER -> "  integer, intent(in) :: %s\n".formatted(parameter.name());
      case REAL -> "  real(8), value :: %s\n".formatted(parameter.name());
      case BLOCK -> "  real(8) :: %s(0:2)\n".formatted(parameter.name());
      case GRID -> "  real(8) :: %s(0:size_ - 1, 0:size_ - 1)\n".formatted(parameter.name());
      case SHAPED_GRID -> "  real(8), target :: %s(0:, 0:)\n".formatted(parameter.name());
    };
  }

  @Override
  public String function(String name, String limit, String below, String otherwise) {
    return "real(8) function %s(r)\n  real(8), intent(in) :: r\n%send function\n"
        .formatted(
            name, when("r < " + limit, assign(name, below), assign(name, otherwise)).indent(2));
  }

  @Override
  public String unit(String entry, List<String> procedures) {
    return "module with_%s\nuse state\nimplicit none\ncontains\n%send module\n"
        .formatted(entry, String.join("", procedures));
  }

  @Override
  public String prelude() {
    return """
    module state
    implicit none
    integer, parameter :: size_ = 24
    real(8), bind(c) :: g(0:2, 0:23, 0:23), h(0:2, 0:23, 0:23), w(0:23), list(0:575)
    real(8), bind(c), target :: x(0:23, 0:23), y(0:23, 0:23), z(0:23, 0:23)
    real(8), bind(c) :: total, last, scale
    real(8), pointer :: p(:, :), q(:, :)
    integer, bind(c) :: n, m, length
    end module
    """;
  }

  @Override
  public String table(List<String> entries) {
    return """
    subroutine run(entry, aliasing) bind(c)
    %sinteger, value :: entry, aliasing
    p => x
    q => z
    if (aliasing == 1) q => x
    if (aliasing == 2) q => y
    %send subroutine
    """
        .formatted(
            entries.stream().map(entry -> "use with_" + entry + "\n").collect(joining()),
            IntStream.range(0, entries.size())
                .mapToObj(at -> "if (entry == %d) call %s\n".formatted(at, entries.get(at)))
                .collect(joining()));
  }
}
