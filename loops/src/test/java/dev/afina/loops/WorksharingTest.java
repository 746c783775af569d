package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Marker;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loops that the author's threads share. Each program prints which thread ran each iteration. */
class WorksharingTest {
  @TempDir Path folder;

  private Specimen fortran(String before, String directive, String after) {
    return new Specimen(
        folder,
        "main.f90",
        """
        module grid
          implicit none
          real(8) :: a(13, 0:10, 5), line(13), total = 0
          integer :: owner(0:10, 5) = -1, me = 0, n = 13
          !$omp threadprivate(line, me)
        contains
          subroutine sweep(m)
            integer :: i, j, k, m
            real(8) :: t
            %s
            !$omp %s
            do k = 1, 5 ! first last
              do j = 1, m
                do i = 1, n
                  line(i) = a(i, j, k) / 3
                end do
                t = 0.5d0
                do i = 1, n
                  t = t * line(i) + line(n + 1 - i)
                  a(i, j, k) = t
                end do
                owner(j, k) = me
              end do
            end do
            %s
          end subroutine
        end module
        program main
          use grid
          integer :: i
          a = reshape([(mod(7 * i, 11) / 9d0, i = 1, size(a))], shape(a))
          !$omp parallel do schedule(static, 1)
          do i = 1, 3
            me = i
          end do
          %s
          call sweep(10)
          call sweep(0)
          call sweep(1)
          %s
          print '(3es26.17)', a
          print *, owner
        end program
        """
            .formatted(
                before,
                directive,
                after,
                isOrphan(before, directive) ? "!$omp parallel" : "",
                isOrphan(before, directive) ? "!$omp end parallel" : ""));
  }

  private static boolean isOrphan(String before, String directive) {
    return !(before + directive).contains("parallel");
  }

  private Specimen c(String before, String pragma, String declared) {
    return new Specimen(
        folder,
        "main.c",
        """
        #include <stdio.h>
        #ifdef _OPENMP
        #include <omp.h>
        #endif
        static double a[5][11][13];
        static int owner[5][11], me;
        static long total;
        #pragma omp threadprivate(me)
        static void sweep(%4$s m, int n) {
          %4$s j = 0, k = 0;
          double line[13] = {0};
          (void) j, (void) k;
          %1$s
          {
        #ifdef _OPENMP
        #pragma omp %2$s
        #endif
            for (%3$s k = 0; k < 5; k++) // first last
              for (%3$s j = 1; j < m; j++) {
                double t = 0.5;
                for (int i = 0; i < n; i++) line[i] = a[k][j][i] / 3;
                for (int i = 0; i < n; i++) a[k][j][i] = t = t * line[i] + line[n - 1 - i];
                owner[k][j] = me;
                total += t > 1;
              }
          }
        }
        int main(void) {
          for (int i = 0; i < 715; i++) a[i / 143][i / 13 %% 11][i %% 13] = (7 * i %% 11) / 9.0;
        #ifdef _OPENMP
        #pragma omp parallel
          me = omp_get_thread_num();
        #endif
          %5$s
          { sweep(11, 13); sweep(0, 13); sweep(2, 9); }
          for (int i = 0; i < 715; i++) printf("%%a %%d\\n", a[i / 143][i / 13 %% 11][i %% 13], owner[i / 143][i / 13 %% 11]);
          printf("%%ld\\n", total);
        }
        """
            .formatted(
                before,
                pragma,
                declared,
                declared.isEmpty() ? "int" : declared,
                isOrphan(before, pragma) ? "\n#pragma omp parallel" : ""));
  }

  private static Site sharedLoop(SourceUnit unit) {
    return unit.sites().getFirst();
  }

  private static void assertAgrees(Specimen original, String compiler) throws Exception {
    SourceUnit unit = original.read();
    assertThat(sharedLoop(unit)).isInstanceOf(Site.Read.class);
    Specimen tuned = original.inLanes("-fopenmp");

    assertThat(tuned.text()).contains("share_next");
    assertThat(Pattern.compile(Marker.TUNED.text()).matcher(tuned.text()).results()).hasSize(1);
    assertThat(tuned.read().file().text()).isEqualTo(original.text());
    for (String openMp : List.of("-fopenmp", "-fno-openmp", "-fopenmp-simd")) {
      String[] command =
          Stream.of(
                  compiler,
                  openMp,
                  "-O2",
                  "-ffp-contract=off",
                  "-Wall",
                  "-Wno-unknown-pragmas",
                  "-Werror")
              .toArray(String[]::new);
      assertThat(tuned.outputOf(command)).isEqualTo(original.outputOf(command));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                        | do                                     | ''
          ''                        | do collapse(2) private(t)              | !$omp end do nowait
          ''                        | parallel do collapse(2) private(i, t)  | ''
          ''                        | parallel do default(none) shared(a, owner, n) firstprivate(m) private(t) schedule(static) | !$omp end parallel do
          !$omp parallel private(t) | do schedule(static) collapse(2)        | !$omp end parallel
          """)
  void fortranKeepsEachIterationOnItsThread(String before, String directive, String after)
      throws Exception {
    assertAgrees(fortran(before, directive, after), "gfortran");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                   | for reduction(+: total)                                   | int      | gcc
          ''                   | for collapse(2) reduction(+: total)                       | unsigned | clang-19
          ''                   | parallel for collapse(2) private(line) reduction(+:total) | ''       | gcc
          ''                   | parallel for private(line, j) reduction(+:total)          | ''       | clang-19
          '#pragma omp parallel' | for nowait collapse(2) private(line) reduction(+:total) | long     | gcc
          """)
  void cKeepsEachIterationOnItsThread(
      String before, String pragma, String declared, String compiler) throws Exception {
    assertAgrees(c(before, pragma, declared), compiler);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          do schedule(dynamic)
          do schedule(static, 2)
          do lastprivate(t)
          do ordered
          do simd reduction(+: total)
          do private(m) collapse(2)
          """)
  void otherSchedulesAndClausesAreRefused(String directive) throws Exception {
    assertThat(sharedLoop(fortran("", directive, "").read())).isInstanceOf(Site.Unread.class);
    assertThat(
            sharedLoop(c("", directive.replaceFirst("do", "for").replace("(t)", "(j)"), "").read()))
        .isInstanceOf(Site.Unread.class);
  }

  @Test
  void aCounterThatASerialBuildWouldReadIsRefused() throws Exception {
    Specimen original = fortran("", "do", "m = k");

    assertThat(sharedLoop(original.read())).isInstanceOf(Site.Unread.class);
  }

  @Test
  void aClauseWhoseCaseMattersIsRefused() throws Exception {
    Specimen withString = fortran("", "parallel do if('A' == 'a')", "");
    Specimen withMacro =
        new Specimen(
            folder,
            "main.F90",
            "#define TEAM 2\n" + fortran("", "parallel do num_threads(TEAM)", "").text());

    assertThat(sharedLoop(withString.read())).isInstanceOf(Site.Unread.class);
    assertThat(sharedLoop(withMacro.read())).isInstanceOf(Site.Unread.class);
  }

  @Test
  void aPragmaThatAnotherBuildLacksIsRefused() throws Exception {
    Specimen original = c("", "for reduction(+: total)", "int");
    Specimen conditional =
        original.with(
            original
                .text()
                .replace("#ifdef _OPENMP\n#pragma omp for", "#ifndef SERIAL\n#pragma omp for"));

    assertThat(sharedLoop(conditional.read())).isInstanceOf(Site.Unread.class);
  }

  @Test
  void aCalleeKeepsTheVariableOfWhichItsCallerHasACopy() throws Exception {
    Specimen inC =
        new Specimen(
            folder,
            "main.c",
            """
            double scale = 2, a[9][9];
            static void row(double *x) { for (int i = 1; i < 9; i++) x[i] = x[i - 1] * scale; }
            void sweep(void) {
            #pragma omp parallel private(scale)
              {
                for (int j = 0; j < 9; j++) row(a[j]); // first last
              }
            }
            """);
    Specimen inFortran =
        new Specimen(
            folder,
            "main.f90",
            """
            module grid
              real :: scale = 2, a(9, 9)
            contains
              subroutine row(x)
                real :: x(9)
                x = x * scale
              end subroutine
              subroutine sweep()
                integer :: j
                !$omp parallel do private(scale)
                do j = 1, 9 ! first last
                  call row(a(:, j))
                end do
              end subroutine
            end module
            """);

    for (Specimen program : List.of(inC, inFortran)) {
      assertThatThrownBy(() -> program.inLanes("-fopenmp"))
          .hasMessageContaining("a callee uses scale");
    }
  }
}
