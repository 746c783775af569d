package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** New code overflows and converts no integer where the original does not. */
final class IntegerTypesTest {
  private static final String[] TRAPPING = {"-fsanitize=undefined", "-fno-sanitize-recover=all"};

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"int", "long", "unsigned"})
  void theGuardComputesNoStrideInTooNarrowAType(String type) throws Exception {
    Specimen original =
        new Specimen(
            folder,
            "strides.c",
            """
            #include <stdio.h>
            typedef %s size;
            static void add(int n, int m, size ldg, size k, double *g, double *h) {
              for (int j = 0; j < m; j++)
                for (int i = 0; i < n; i++) g[(long)i * ldg * k + j] += h[j];
            }
            static void clear(int n, size m, size k, double g[][9]) {
              for (int j = 0; j < n; j++)
                for (size i = 0; i < (m + 1) * k; i++) g[i][j] = j;
            }
            int main(int count, char **words) {
              static double g[9][9], h[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
              size huge = (size)(1UL << (8 * sizeof(size) - 2)) + (size)count;
              clear(9, 2, 3, g);
              clear(0, huge, huge, g);
              add(3, 9, 3, 3, g[0], h);
              add(1, 9, huge, 9, g[0], h);
              add(0, 9, huge, huge, g[0], h);
              for (int i = 0; i < 81; i += count) printf("%%g ", g[i / 9][i %% 9]);
              return !words;
            }
            """
                .formatted(type));
    Specimen tuned = original.tiledBy(4);

    assertThat(tuned.text().split("afina: tuned")).hasSizeGreaterThan(2);
    assertThat(tuned.output(TRAPPING)).isEqualTo(original.output(TRAPPING));
  }

  @Test
  void norDoesTheGuardInFortran() throws Exception {
    Specimen original =
        new Specimen(
            folder,
            "strides.f90",
            """
            subroutine fill(n, m, k, g)
              real(8) :: g(9, 9)
              do i = 1, n
                do j = 1, (m + 1) * k
                  g(i, j) = i + j
                end do
              end do
            end
            program main
              real(8) :: g(9, 9) = 0
              integer, volatile :: large = huge(1)
              call fill(9, 2, 3, g)
              call fill(0, large, large, g)
              print *, g
            end
            """);

    assertThat(original.tiledBy(4).output(TRAPPING)).isEqualTo(original.output(TRAPPING));
  }

  @ParameterizedTest
  @CsvSource({
    "size_t, size_t, i * n + j",
    "unsigned, size_t, i * n + j",
    "unsigned, unsigned, i * n + j",
    "unsigned, unsigned, 'at(i, j, n)'",
    "size_t, size_t, 'AT(i, j)'",
    "unsigned, size_t, 'AT(i, j)'",
    "long, long, i * n + j",
    "int, long, i * n + j",
    "short, short, i * n + j"
  })
  void tunedCodePassesWconversionWhereTheOriginalDoes(String counter, String size, String index)
      throws Exception {
    Specimen original =
        new Specimen(
            folder,
            "convert.c",
            """
            #include <stddef.h>
            #define AT(i, j) ((i) * n + (j))
            static inline unsigned at(unsigned i, unsigned j, unsigned n) { return i * n + j; }
            void product(SIZE n, float *restrict c, const float *a, float *restrict last) {
              for (COUNTER i = 0; i < n; i++)
                for (COUNTER j = 0; j < n; j++) {
                  float s = 0;
                  for (COUNTER k = 0; k < n; k++) s += a[i * n + k] * a[k * n + j];
                  c[INDEX] += s * last[j];
                }
            }
            """
                .replace("COUNTER", counter)
                .replace("SIZE", size)
                .replace("INDEX", index));
    String[] strict = {"-O1", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"};

    assertThat(original.compilerRemarks(strict)).isEmpty();
    assertThat(original.tiledBy(16).compilerRemarks(strict)).isEmpty();
  }
}
