package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Directives;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Overlap;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only generated code has: directives, buffers, address tests and very long statements. */
class WriterTest {
  private static final String SOURCE =
      """
            program shifted
            real(8), target :: a(40)
            real(8), pointer :: p(:)
            a = [(1d0 / k, k = 1, 40)]
            min = 1
            call add(a(21:40))
            call add(a(2:21))
            call add(a(40:21:-1))
            contains
            subroutine add(part)
            real(8), target :: part(:)
            p => part
            do i = 1, 20
              a(i) = a(i) + p(i)
            end do
            print '(f9.1)', a(1)
            end subroutine
            end
      """;

  @TempDir Path folder;

  private static Expr number(long value) {
    return new Expr.IntegerLiteral(value, Type.INT);
  }

  private static Expr.Access element(Variable array, Expr index) {
    return new Expr.Access(array, List.of(index));
  }

  private static Node assign(Expr target, Expr value) {
    return new Node.Assign(target, Optional.empty(), value, Origin.GENERATED);
  }

  /** Where the arrays are apart, sets each a(i) to 3000, so that the output shows the branch. */
  private static Version version(Nest nest) {
    Overlap pair = nest.overlaps().getFirst();
    Variable tile =
        Variable.scalar(
            -1, "a_counter_with_a_name_long_enough_to_need_care", Type.LONG, Variable.Home.NEST);
    Variable buffer =
        new Variable(
            -2,
            "buffer",
            pair.first().type(),
            new Shape(1, true, 0),
            Variable.Home.NEST,
            List.of(),
            OptionalLong.empty());
    Expr sum = new Expr.Binary(Operator.DIVIDE, number(-2), number(3), Type.INT);
    for (int term = 0; term < 30; term++) {
      sum =
          new Expr.Binary(
              Operator.SUBTRACT,
              sum,
              new Expr.Binary(Operator.MULTIPLY, number(100), number(-1), Type.INT),
              Type.INT);
    }
    Expr index = new Expr.Binary(Operator.MIN, Expr.Access.of(tile), number(20), Type.LONG);
    List<Node> body =
        List.of(
            new Node.Declare(buffer, List.of(2), Optional.empty()),
            assign(element(buffer, number(0)), sum),
            assign(element(pair.first(), index), element(buffer, number(0))));
    Execution threads = new Execution(Execution.Threads.DYNAMIC, true, List.of());
    Node loop =
        new Node.Loop(
            tile,
            number(1),
            Node.Bound.BELOW,
            number(21),
            number(1),
            body,
            threads,
            Origin.GENERATED);
    Expr apart =
        new Expr.Disjoint(
            element(pair.first(), number(1)), element(pair.first(), number(20)),
            element(pair.second(), number(1)), element(pair.second(), number(20)));
    return new Version(
        Collections.nCopies(9, "a change with a long description"),
        List.of(),
        apart,
        List.of(loop));
  }

  @ParameterizedTest
  @CsvSource({
    "shifted.f, OPEN_MP, -ffixed-line-length-72, 72",
    "shifted.f, COMPILER_HINTS, -ffixed-line-length-72, 72",
    "shifted.f90, OPEN_MP, -ffree-form, 100",
    "shifted.f90, OPEN_MP, -ffree-line-length-60, 60"
  })
  void runsOnlyWhereArraysAreApartAndContiguous(
      String name, Directives directives, String form, int width) throws Exception {
    FortranFixture fixture = new FortranFixture(folder);
    String tuned =
        FortranFixture.rewritten(
            fixture.read(name, SOURCE, form),
            site -> site.writer().tuned(version(site.nest()), directives));

    assertThat(tuned.lines()).allMatch(line -> line.length() <= width);
    assertThat(tuned).contains(directives == Directives.OPEN_MP ? "!$omp do simd" : "!GCC$ ivdep");
    assertThat(
            fixture
                .output(
                    name,
                    tuned,
                    form,
                    "-nostdinc",
                    fixture.intrinsicModules(),
                    "-Wall",
                    "-Werror",
                    "-std=f2008")
                .lines()
                .map(String::strip))
        .containsExactly("3000.0", "6000.0", "6000.0");
  }
}
