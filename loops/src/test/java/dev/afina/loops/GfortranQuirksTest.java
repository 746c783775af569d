package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Right code is not enough: gfortran must be able to vectorize it, and have nothing to say. */
class GfortranQuirksTest {
  @TempDir Path folder;

  @Test
  void aBlockThatCountsDownToAConstantDrawsNoWarning() throws Exception {
    Specimen tuned =
        tuned(
            """
            subroutine solve(n, u, b)
              integer :: n, i, j, k
              double precision :: u(n, n), b(n, n)
              do j = 1, n
                do k = n, 1, -1
                  b(k, j) = b(k, j) / u(k, k)
                  do i = 1, k - 1
                    b(i, j) = b(i, j) - b(k, j) * u(i, k)
                  end do
                end do
              end do
            end subroutine
            """,
            "basis=DEEP fission=BY_SHAPE tiles=0,0,0 inner=0 jam=2,3 threads=true");

    assertThat(tuned.text()).containsPattern("do k_jam = n, \\w+, -3");
    assertThat(tuned.compilerRemarks("-Wall", "-Wextra")).isEmpty();
  }

  @Test
  void lanesReadNoAssumedShapeInTheirLoop() throws Exception {
    Specimen tuned =
        tuned(
            """
            subroutine multiply(a, b, c)
              double precision :: a(:, :), b(:, :), c(:, :)
              integer :: i, j, k
              do j = 1, size(b, 2)
                do k = 1, size(a, 2)
                  do i = 1, size(a, 1)
                    c(i, j) = c(i, j) + a(i, k) * b(k, j)
                  end do
                end do
              end do
            end subroutine
            """,
            "basis=SOURCE fission=BY_SHAPE tiles=512,64,96 inner=0 jam=8,3 threads=true lanes=64"
                + " with=PACKING");

    assertThat(tuned.text()).contains("packed a;", "packed b;", "simdlen(8)");
  }

  private Specimen tuned(String text, String encodedPlan) throws IOException {
    Specimen original = new Specimen(folder, "kernel.f90", text);
    Site.Read site = (Site.Read) original.read().sites().getFirst();
    Plan plan = Plan.parse(encodedPlan).orElseThrow();
    try (Optimizer optimizer = Optimizer.of(site.nest(), Duration.ofMinutes(1))) {
      Edit edit = site.writer().tuned(optimizer.version(plan), Directives.OPEN_MP);
      return original.with(
          new SourceFile(folder.resolve(original.name()), text).edited(List.of(edit)));
    }
  }
}
