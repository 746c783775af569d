package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.frontend.text.Marker;
import dev.afina.ir.Refusal;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which Fortran hands data to a procedure whose statements a region takes in. */
class FortranRegionsTest {

  @TempDir Path folder;

  private Specimen program(String call, String dummies, String body) {
    return new Specimen(
        folder,
        "main.f90",
        """
        module hidden
          implicit none
          private
          integer, parameter :: wp = 8, parts = 3
          real(wp), parameter :: third = 1 / 3.0_wp
          real(wp) :: secret = 2
          public :: callee
        contains
        %s
        end module
        program main
          use hidden
          implicit none
          real(8), allocatable :: a(:, :, :)
          real(8) :: b(3, 0:11, 9)
          integer :: i, j, n
          n = 11 + command_argument_count()
          allocate(a(3, 0:n, 9))
          a = reshape([(mod(7 * i, 11) / 9d0 - 0.4d0, i = 1, size(a))], shape(a))
          b = 1 / (2 + a)
          do j = 1, 8 ! first last
            %s
          end do
          print '(3es26.17)', a, b
        end program
        """
            .formatted(
                "recursive subroutine callee(%s)\n%s\nend subroutine".formatted(dummies, body),
                call));
  }

  /** Whether the tuned code ran, given that it has the original's output. */
  private static boolean runsTuned(Specimen original) throws Exception {
    String tuned = original.inLanes().text();
    String expected = original.output();
    assertThat(tuned).contains("holds copies of");
    assertThat(original.with(tuned).output("-fcheck=all")).isEqualTo(expected);
    return original
        .with(
            tuned.replaceFirst(
                Pattern.quote(Marker.ORIGINAL.text()) + ".*", "$0\n      print *, 'fell back'"))
        .output()
        .equals(expected);
  }

  @Test
  void explicitShapesTakeAnElementAndWhatFollowsIt() throws Exception {
    String body =
        """
        integer :: n, i
        real(wp) :: x(parts, n), y(0:2, 0:*), line(-1:n)
        line(-1:0) = 0.5_wp
        do i = 1, n
          line(i) = line(i - 2) * third + y(1, i)
          x(:, i) = x(:, i) * line(i)
        end do\
        """;

    assertThat(runsTuned(program("call callee(a(1, 1, j), b(:, :, j), n)", "x, y, n", body)))
        .isTrue();
  }

  @Test
  void anArgumentThatRunsIntoTheNextColumnKeepsTheOriginal() throws Exception {
    String body =
        """
        integer :: n
        real(wp) :: x(n)
        x(n) = x(n) * x(1)\
        """;

    assertThat(runsTuned(program("call callee(a(3, n, j), n - 8)", "x, n", body))).isFalse();
    assertThat(runsTuned(program("call callee(a(1, n, j), n - 8)", "x, n", body))).isTrue();
  }

  @Test
  void assumedShapesKeywordsOptionsAndValues() throws Exception {
    String body =
        """
        real(wp) :: x(-1:), y(:, :)
        real(wp), value :: s
        real(wp), optional :: extra
        integer :: i
        s = s + 1
        if (present(extra)) s = extra
        do i = 0, size(x) - 2
          x(i) = x(i - 1) * s + y(2, i + 1)
        end do
        if (s > 1) return
        y(1, :) = 0\
        """;

    assertThat(
            runsTuned(
                program(
                    "call callee(a(2, 2:, j), s=a(1, 1, j), y=b(:, :, j))",
                    "x, y, s, extra",
                    body)))
        .isTrue();
  }

  @Test
  void externalProceduresShareCommonBlocks() throws Exception {
    String declarations =
        """
              implicit double precision (a-h, o-z)
              parameter (m = 9)
              common /grid/ scale, u(m, m)
        """;
    String text =
        """
              program main
        %1$s      scale = 0.3d0
              u = reshape((/(1d0 / i, i = 1, m * m)/), shape(u))
              do 10 j = 1, m ! first last
                call sweep(j)
           10 continue
              print '(3es26.17)', u
              end
              subroutine sweep(j)
        %1$s      do 10 i = 2, m
                if (u(i, j) .gt. 0.1d0) go to 10
                u(i, j) = u(i, j) + damped(u(i - 1, j), scale)
           10 continue
              end
              double precision function damped(x, s)
              double precision x, s
              damped = x * s
              end
        """
            .formatted(declarations);

    assertThat(runsTuned(new Specimen(folder, "main.f", text))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "call callee(a(1, 1, j)) | x | real(wp) :: x; x = secret | secret is not visible",
        "call callee(a(1, 1, j)) | x | real(wp) :: x, t = 0; t = t + 1; x = t | t is not visible",
        "call callee(a(1, 1, j)) | x | real(wp) :: x; if (x > 9) call callee(x) | recursive",
        "call callee(a(1, 1, j)) | x | real(wp) :: x; print *, x | input or output",
        "call callee(b(1, 1, j)) | x | real(wp) :: x(4); x = 0 | another type or shape",
        "call callee(b(1, 1, j)) | x | real(wp) :: x(*); x(4) = 0 | another type or shape",
        "call callee(b(:, :, j)) | x | real(wp) :: x(2, 5); x = 0 | another type or shape",
        "call callee(b(1, n, j), n) | x, k | real(wp) :: x; integer :: k; k = 1; x = 0 | n selects"
            + " or sizes"
      })
  void whatCannotBeSaidAtTheCallIsRefused(String call, String dummies, String body, String why) {
    assertThatThrownBy(() -> program(call, dummies, body).inLanes())
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(why);
  }
}
