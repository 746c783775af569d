package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code with buffers runs wherever the original has the stack for it. */
final class StackUseTest {
  private static final String C_PRODUCT =
      """
      double walk(int depth, int n, double a[restrict 40][40], double c[restrict 40][40]) {
        if (depth == 0) return 0;
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++) {
            double s = 0;
            int terms = 0;
            for (int k = 0; k < n; k++) {
              s += a[i][k] * a[k][j];
              terms += a[k][j] > 0.5;
            }
            c[i][j] += s * terms;
          }
        return walk(depth - 1, n, a, c) + c[1][1];
      }
      """;

  private static final String FORTRAN_PRODUCT =
      """
      recursive function walk(depth, n, a, c) result(total) bind(c)
        implicit none
        integer, value :: depth, n
        real(8) :: a(40, 40), c(40, 40), s, total
        integer :: i, j, k, terms
        total = 0
        if (depth == 0) return
        do i = 1, n
          do j = 1, n
            s = 0
            terms = 0
            do k = 1, n
              s = s + a(i, k) * a(k, j)
              if (a(k, j) > 0.5d0) terms = terms + 1
            end do
            c(i, j) = c(i, j) + s * terms
          end do
        end do
        total = walk(depth - 1, n, a, c)
        total = total + c(2, 2)
      end
      """;

  private static final String CALLERS =
      """
      #include <pthread.h>
      #include <stdio.h>
      #include <stdlib.h>
      double walk(int depth, int n, double a[40][40], double c[40][40]);
      void *__real_malloc(size_t size);
      static double a[40][40], c[5][40][40], totals[5];
      static int allowed = -1, refused;

      void *__wrap_malloc(size_t size) {
        if (allowed < 0 || allowed-- > 0) return __real_malloc(size);
        allowed = 0;
        refused++;
        return 0;
      }

      static void *on_small_stack(void *unused) {
        totals[1] = walk(20, 40, a, c[1]);
        return unused;
      }

      int main(void) {
        pthread_attr_t small;
        pthread_t thread;
        for (int k = 0; k < 1600; k++) a[k / 40][k % 40] = 3.0 / (1 + k % 13);
        totals[0] = walk(5000, 5, a, c[0]);
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 65536);
        pthread_create(&thread, &small, on_small_stack, 0);
        pthread_join(thread, 0);
      #pragma omp parallel for num_threads(2)
        for (int k = 2; k < 4; k++) totals[k] = walk(20, 38 + k - 2, a, c[k]);
        allowed = 1;
        totals[4] = walk(3, 40, a, c[4]);
        for (int k = 0; k < 5; k++) printf("%a ", totals[k]);
        printf("\\n%s\\n", refused ? "ran out of memory" : "allocated nothing");
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"walk.c", "walk.f90"})
  void runsInARecursionOnASmallThreadInARegionAndWithoutMemory(String name, @TempDir Path folder)
      throws Exception {
    Files.writeString(folder.resolve("callers.c"), CALLERS);
    Specimen original =
        new Specimen(folder, name, name.endsWith(".c") ? C_PRODUCT : FORTRAN_PRODUCT);
    Specimen tuned = original.tiledBy(64);
    String[] linked = {"callers.c", "-Wl,--wrap=malloc"};

    String expected = original.output(linked);

    assertThat(expected).endsWith("allocated nothing\n");
    assertThat(tuned.output(linked))
        .isEqualTo(expected.replace("allocated nothing", "ran out of memory"));
  }
}
