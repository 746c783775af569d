package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.refactor.Contract;
import dev.afina.refactor.Fuse;
import dev.afina.refactor.Inline;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a loop of calls to one without its work arrays, a refactoring at a time. */
class InlineAndContractTest {
  @TempDir Path folder;

  private Specimen fortran(String loops) {
    return new Specimen(
        folder,
        "main.f90",
        """
        module grid
          implicit none
          real(8) :: a(0:9, 7), shared(0:9, 7)
        contains
          subroutine sweep(n)
            integer :: n, i, j
            real(8), allocatable :: w(:, :)
            allocate(w(0:9, 7))
            w = 1
        %s
            deallocate(w)
          end subroutine
          subroutine relax(x, m, s)
            integer :: m, i
            real(8) :: x(m), s, t
            t = s / 3
            do i = 2, m
              x(i) = x(i - 1) * t + x(i)
            end do
          end subroutine
        end module
        program main
          use grid
          integer :: i
          a = reshape([(1d0 / i, i = 1, 70)], shape(a))
          call sweep(8)
          call sweep(0)
          print '(3es26.17)', a
        end program
        """
            .formatted(loops));
  }

  private Specimen c(String loops) {
    return new Specimen(
        folder,
        "main.c",
        """
        #include <stdio.h>
        static double a[7][10];
        static int calls;
        static double limited(double x) { calls++; if (x > 0.2) return 0.2; return x * x; }
        static void relax(double *x, int m, double s);
        static void sweep(int n) {
          double w[7][10];
        %s
        }
        static void relax(double *x, int m, double s) {
          s /= 3;
          for (int i = 1; i < m; i++) x[i] += x[i - 1] * s;
        }
        int main(void) {
          for (int i = 0; i < 70; i++) a[i / 10][i %% 10] = 1.0 / (i + 1);
          sweep(8);
          sweep(0);
          for (int i = 0; i < 70; i++) printf("%%a\\n", a[i / 10][i %% 10]);
        }
        """
            .formatted(loops));
  }

  @Test
  void aFortranCallGivesWayToItsStatements() throws Exception {
    Specimen original =
        fortran(
            """
            do j = 1, 7
              call relax(a(1, j), n, a(0, j)) ! along a column
              if (j > 9) print *, j
            end do\
            """);
    Specimen inlined = original.refactored(new Inline());

    assertThat(inlined.text()).contains("! along a column", "/ 3").doesNotContain("afina:");
    assertThat(inlined.output("-fcheck=all")).isEqualTo(original.output());
  }

  @Test
  void cCallsGiveWayToTheirStatements() throws Exception {
    Specimen original =
        c(
            """
            for (int i = 0; i < 7; i++) {
              relax(a[i], n /** all **// 1, a[i][0]); // along a row
              a[i][9] = limited(a[i][1]);
            }\
            """);
    Specimen inlined = original.refactored(new Inline());

    assertThat(inlined.text())
        .contains("along a row")
        .doesNotContain("  relax(a", "  a[i][9] = limited(", "afina:");
    assertThat(inlined.output()).isEqualTo(original.output());
  }

  @Test
  void aCallThatCannotBeInlinedIsNamed() {
    assertThatThrownBy(
            () -> c("for (int i = 0; i < 7; i++) { puts(\"\"); }").refactored(new Inline()))
        .hasMessageContaining("puts");
    assertThatThrownBy(
            () -> c("for (int i = 0; i < 7; i++) { a[i][0] = 0; }").refactored(new Inline()))
        .hasMessageContaining("no statement");
  }

  @Test
  void aFusedProducerNeedsOnlyAScalar() throws Exception {
    Specimen original =
        c(
            """
            for (int i = 0; i < n; i++) w[1][i] = a[0][i] / 3;
            for (int i = 0; i < n; i++) a[2][i] += w[1][i] * w[1][i];\
            """);
    Specimen contracted = original.refactored(new Fuse()).refactored(new Contract());

    assertThat(contracted.text()).doesNotContain("w[1][i]");
    assertThat(contracted.output()).isEqualTo(original.output());
  }

  private Specimen stencil(String array, String filled, String later) {
    return fortran(
        """
        do j = 1, 7 ! first last
          do i = %2$s
            %1$s(i, j) = a(i, j) / 3
          end do
          do i = 1, n
            a(i, j) = %1$s(i - 1, j) + %1$s(i + 1, j)
          end do
        end do
        %3$s\
        """
            .formatted(array, filled, later));
  }

  @Test
  void aStencilNeedsOnlyARow() throws Exception {
    Specimen original = stencil("w", "0, n + 1", "");
    Specimen contracted = original.refactored(new Contract());

    assertThat(contracted.text()).contains("w(i - 1, 1) + w(i + 1, 1)");
    assertThat(contracted.output()).isEqualTo(original.output());
  }

  @Test
  void anAssociateNameMayReadTheArrayLater() {
    Specimen plain = stencil("w", "0, n + 1", "a(0, 1) = part(2)\nend associate");
    Specimen original = plain.with(plain.text().replace("w = 1", "associate (part => w(:, 2))"));

    assertThatThrownBy(() -> original.refactored(new Contract()))
        .hasMessageContaining("no local array");
  }

  @Test
  void aFirstIterationThatIsSkippedMayHaveNoRow() {
    Specimen plain = stencil("w", "0, n + 1", "");
    Specimen original =
        plain.with(
            plain.text().replace("do j = 1, 7 ! first last", "do j = 0, 7\nif (j == 0) cycle"));

    assertThatThrownBy(() -> original.refactored(new Contract()))
        .hasMessageContaining("outside the iteration");
  }

  @Test
  void lanesContractALocalArrayThatIsNotReadLater() throws Exception {
    for (String later : new String[] {"", "a(0, 1) = w(2, 2)"}) {
      Specimen original = stencil("w", "0, n + 1", later);
      Specimen tuned = original.inLanes();

      assertThat(tuned.text().contains("contracted w")).isEqualTo(later.isEmpty());
      assertThat(tuned.output()).isEqualTo(original.output());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          w      | 1, n + 1 | ''                | may be read outside the iteration
          w      | 0, n     | ''                | may be read outside the iteration
          w      | 0, n + 1 | a(0, 1) = w(2, 2) | no local array
          shared | 0, n + 1 | ''                | no local array
          """)
  void whatMayBeReadElsewhereStays(String array, String filled, String later, String why) {
    assertThatThrownBy(() -> stencil(array, filled, later).refactored(new Contract()))
        .hasMessageContaining(why);
  }
}
