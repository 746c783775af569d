package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Site;
import dev.afina.frontend.text.Marker;
import dev.afina.frontend.text.SourceFile;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PragmaTest {
  private static CSource under(String directive, String after) {
    return CSource.of(
        """
        #define PARALLEL _Pragma("omp parallel for collapse(2)")
        void f(int n, double a[n][n]) {
          int i, j; double t = 1;
        %s
          for (i = 0; i < n; i++)
            for (j = 0; j < n; j++) { t = a[i][j]; a[i][j] = t * t; }
          %s
        }
        """
            .formatted(directive, after),
        "-fopenmp",
        "-fopenacc");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `#pragma scop`                                            |              | read          | read
          `#pragma GCC unroll 4`                                    |              | read          | read
          `#pragma omp parallel for private(j, t) schedule(static)` |              | read          | read
          `#pragma omp parallel for private(j, t) collapse(2)`      |              | read          | directive
          `#pragma omp parallel for private(j, t)`                  | a[0][0] = t; | read          | read
          `#pragma omp parallel for private(j) firstprivate(t)`     |              | read          | read
          `#pragma omp parallel for firstprivate(t) schedule(auto)` |              | private-value | read
          `#pragma omp parallel for private(j) reduction(+:t)`      |              | read          | read
          `#pragma omp for`                                         |              | read          | read
          `#pragma omp for schedule(dynamic)`                       |              | directive     | read
          `#pragma acc parallel loop`                               |              | directive     | directive
          `#pragma something else`                                  |              | directive     | read
          _Pragma("omp parallel for")                               |              | directive     | read
          PARALLEL                                                  |              | directive     | directive
          """)
  void readsANestOnlyIfNewCodeCanMeanTheSame(
      String directive, String after, String outer, String inner) {
    Site site = under(directive, Objects.toString(after, "")).first();

    assertThat(CSource.verdictOn(site)).isEqualTo(outer);
    assertThat(site.inner()).map(CSource::verdictOn).containsExactly(inner);
  }

  @Test
  void allowsNoThreadsInsideTheAuthorsRegion() {
    CSource source = under("#pragma omp parallel for private(j, t)", "");

    assertThat(source.unit().usesOpenMp()).isTrue();
    assertThat(source.nest().surroundings().threadsAllowed()).isTrue();
    assertThat(
            CSource.read(source.first().inner().getFirst()).nest().surroundings().threadsAllowed())
        .isFalse();
  }

  @Test
  void theDirectiveAndItsConditionalStayWithTheOriginal() {
    CSource source =
        under("#ifdef _OPENMP\n#pragma omp parallel for \\\n  private(j, t)\n#endif", "");
    String tuned = source.withCopies();

    assertThat(tuned)
        .containsSubsequence(Marker.ORIGINAL.text(), "#ifdef", "#pragma", "#endif", "for (i");
    assertThat(new SourceFile(Path.of("tuned.c"), tuned).text())
        .isEqualTo(source.unit().file().text());
  }
}
