package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Everyday constructs of both languages, each in a nest that must change and keep its output. */
class OrdinaryCodeTest {
  private static final String FORTRAN =
      """
      module gases
        implicit none
        type gas
          real(8) :: gamma = 1.4d0
        contains
          procedure :: pressure => pressure_of
        end type
        interface halved
          module procedure halved_4, halved_8
        end interface
      contains
        pure real(8) function pressure_of(self, rho)
          class(gas), intent(in) :: self
          real(8), intent(in) :: rho
          pressure_of = (self%%gamma - 1) * rho
        end function
        elemental real(4) function halved_4(x)
          real(4), intent(in) :: x
          halved_4 = x / 2 + 1
        end function
        elemental real(8) function halved_8(x)
          real(8), intent(in) :: x
          halved_8 = x / 2
        end function
      end module
      program main
        use gases
        implicit none
        real(8) :: a(9, 0:10, 6), b(9, 0:10, 6), s
        complex(8) :: z(9, 0:10)
        type(gas) :: air
        integer :: i, j, k, at
        logical :: on
        a = reshape([(mod(7 * i, 11) / 9d0 - 0.4d0, i = 1, size(a))], shape(a))
        b = 1 / (2 + a)
        z = cmplx(a(:, :, 1), b(:, :, 2), 8)
        on = command_argument_count() > 0
        s = 0.3d0
        i = 77
      %s
        print '(3es26.17)', a, b, z
      end program
      """;

  @TempDir Path folder;

  private void assertChangesAndAgrees(Specimen original) throws Exception {
    SourceUnit unit = original.read();
    Site nest = unit.sites().getFirst();
    assertThat(nest).isInstanceOf(Site.Read.class);
    Specimen tuned =
        original.with(original.optimized(Specimen.tilesAndThreads(), List.of(nest)).stored());

    assertThat(tuned.text().lines().dropWhile(line -> !line.contains("afina: tuned")).count())
        .isPositive();
    assertThat(tuned.output("-fsanitize=undefined", "-fno-sanitize-recover=all"))
        .isEqualTo(original.output());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s = 2; do k = 1, 6; do j = 0, 10; a(1, j, k) = s; end do; end do; s = 3 ! all on one line",
        """
        if (s > 0) then; do i = 1, 9
          do k = 1, 6; a(i, 1, k) = b(i, 2, k); end do
        end do ; ; end if\
        """,
        """
        do k = 1, 6
          where (a(:, :, k) > 0)
            b(:, :, k) = b(:, :, k) / a(:, :, k)
            where (b(:, :, k) > 1) a(:, :, k) = -1
          elsewhere (a(:, :, k) < -0.2d0)
            a(:, :, k) = 1
          elsewhere
            b(:, :, k) = a(:, :, k)
          end where
        end do\
        """,
        """
        do k = 1, 6
          forall (i = 1:9, j = 1:9, i /= j) b(j, i, k) = k * a(i, j, k)
          forall (j = 0:10)
            a(:, j, k) = j
            b(:, j, k) = b(:, j, k) + a(:, j, k)
          end forall
        end do
        print *, i\
        """,
        """
        do concurrent (i = 1:9, j = 0:10, i + j > 3)
          do k = 2, 6
            b(i, j, k) = b(i, j, k - 1) + a(i, j, k)
          end do
        end do
        print *, i\
        """,
        """
        do k = 1, 6
          associate (plane => a(2:, :, k), b => b(:, 3, k), twice => 2 * k, whole => z)
            do j = 1, 11
              do i = 1, 8
                plane(i, j) = b(i) * twice + size(plane, 1) + real(whole(i, j - 1))
              end do
            end do
          end associate
        end do\
        """,
        """
        do i = 1, 9
          do j = 0, 10
            select case (i - j)
            case (:-3, 4)
              b(i, j, 1) = 1
            case default
              b(i, j, 1) = a(i, j, 1)
            case (0:2)
              b(i, j, 2) = 2
            end select
          end do
        end do\
        """,
        """
        do i = 2, 9
          do j = 0, 10
            z(i, j)%re = z(i, j)%im / 3 + z(i - 1, j)%re
            z(i, j)%im = i
          end do
        end do\
        """,
        """
        do k = 1, 6
          b(:, :, k) = halved(a(:, :, k)) + halved(0.1)
        end do\
        """,
        """
        do i = 1, 9
          do j = 0, 10
            b(i, j, 1) = air%pressure(a(i, j, 1) + 1) + air%pressure(rho=s)
          end do
        end do\
        """,
        """
        do j = 0, 10
          do i = 1, 9
            if (on) s = a(i, j, 1)
            b(i, j, 1) = s * b(i, j, 1)
          end do
        end do\
        """,
        """
        do k = 1, 6
          at = 10
          do i = 1, 9
            at = at - 1
            b(at, 1, k) = a(i, at, k)
          end do
        end do\
        """
      })
  void fortranNestsChange(String nest) throws Exception {
    assertChangesAndAgrees(new Specimen(folder, "main.f90", FORTRAN.formatted(nest)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "where (a(2:, :, k) > 0) a(:8, :, k) = 0",
        "forall (i = 2:9) a(i, 1, k) = a(i - 1, 1, k)",
        "forall (i = 1:9, a(1, 1, k) > 0) a(i, 1, k) = -1",
        "associate (x => a(i, 1, k))\ni = 2\nx = 1\nend associate"
      })
  void whatLoopsWouldComputeOtherwiseIsRefused(String statement) throws Exception {
    Site nest =
        new Specimen(
                folder, "main.f90", FORTRAN.formatted("do k = 1, 6\n" + statement + "\nend do"))
            .read()
            .sites()
            .getFirst();

    assertThat(((Site.Unread) nest).reason().id()).isIn("overlapping-sections", "procedure-call");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b[i][j] = SIZE(a[j][i] - 0.1) + SIZE(f[i][j]) / 3;",
        "b[i][j] = a[i][j] + LARGER(b[i - 1][j], b[i][j - 1]);",
        "const double g[3] = {a[i][j], a[j][i]}; b[i][j] = g[0] * g[1] + g[2];",
        "double d[2]; for (int k = 0; k < 2; k++) d[k] = a[i][j - k]; b[i][j] = d[1] - d[0];",
        """
        switch (i - j) {
        case 0:
        case 1: b[i][j] = 1;
        default: b[i][j] += a[i][j]; break;
        case -2: { b[i][j] = 2; break; }
        case 3: continue;
        }
        b[i][j] *= 3;\
        """,
        "for (int at = 12 * j, k = 0; k < 4; k++, at += 3) { if (a[k][j] > 0) continue; flat[at] +="
            + " i * a[k][j]; }"
      })
  void cNestsChange(String body) throws Exception {
    assertChangesAndAgrees(
        new Specimen(
            folder,
            "main.c",
            """
            #include <math.h>
            #include <stdio.h>
            #define SIZE(x) _Generic((x), float: fabsf, \\
                                     default: fabs)(x)
            #define LARGER(p, q) ({ __typeof__(p) p_ = (p), q_ = (q); p_ > q_ ? p_ : q_; })
            [[maybe_unused]] static double a[12][12], b[12][12], flat[400];
            static float f[12][12];
            [[gnu::noinline, gnu::hot]] static void work(int n, [[maybe_unused]] int m) {
            %s
            }
            int main(void) {
              for (int i = 0; i < 144; i++) f[i / 12][i %% 12] = a[i / 12][i %% 12] = (7 * i %% 11) / 9.0 - 0.4;
              work(11, 9);
              for (int i = 0; i < 144; i++) printf("%%a %%a %%a\\n", a[i / 12][i %% 12], b[i / 12][i %% 12], flat[i]);
            }
            """
                .formatted(
                    "for (int j = 1; j < n; j++)\nfor (int i = 1; i < m; i++) {\n"
                        + body
                        + "\n}")));
  }
}
