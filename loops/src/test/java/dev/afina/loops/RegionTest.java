package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Marker;
import dev.afina.polyhedral.Request;
import dev.afina.refactor.optimize.Optimized;
import dev.afina.refactor.optimize.Region;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two nests in a row, with something before, between and after them. */
class RegionTest {
  private static final String C =
      """
      #include <stdio.h>
      #define NOTHING
      static double a[40][40], b[40][40];
      static double sweep(int n) {
        int i, j = 0;
        double t = 0;
      %s
        for (i = 0; i < n; i++)
          for (j = 0; j < n; j++) { t = i + 0.1 * j; a[i][j] = t * t; }
      %s
        for (i = 1; i < n; i++)
          for (j = 0; j < n - 2; j++) b[i][j] = a[i][j] - a[i - 1][j + 1];
      %s
        return 100 * i + j;
      }
      int main(void) {
        for (int n = 0; n < 40; n += 13) printf("%%a %%a\\n", sweep(n), b[n / 2][n / 3]);
      }
      """;

  private static final String FORTRAN =
      """
      program sweep
        implicit none
        double precision :: a(40, 40), b(40, 40) = 0, t = 0
        integer :: i = 0, j, n
        n = 37 + command_argument_count()
      %s
        do j = 1, n
          do i = 1, n
            t = j + 0.1d0 * i
            a(i, j) = t * t
          end do
        end do
      %s
        do j = 2, n
          do i = 1, n - 2
            b(i, j) = a(i, j) - a(i + 1, j - 1)
          end do
        end do
      %s
        print *, i, j, sum(b)
      end program
      """;

  @TempDir Path folder;

  private Specimen program(String language, String before, String between, String after) {
    String template = language.equals("c") ? C : FORTRAN;
    return new Specimen(folder, "sweep." + language, template.formatted(before, between, after));
  }

  private static List<Region> regions(SourceUnit unit) {
    return Region.opening(
        unit.sites().stream()
            .filter(Site.Read.class::isInstance)
            .map(Site.Read.class::cast)
            .toList());
  }

  private static String fused(Specimen program) throws IOException {
    return program
        .optimized(new Request(Set.of(Request.Option.MAX_FUSE), OptionalInt.empty()))
        .stored();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c   | /* next */                                            | true
          c   | '#pragma GCC ivdep'                                   | true
          c   | t = 1;                                                | false
          c   | NOTHING;                                              | false
          c   | again:                                                | false
          c   | if (n > 3)                                            | false
          c   | '#pragma omp barrier'                                 | false
          c   | '#undef NOTHING'                                      | false
          f90 | ! next                                                | true
          f90 | !gcc$ ivdep                                           | true
          f90 | t = 1                                                 | false
          f90 | 10 continue                                           | false
          f90 | !$omp barrier                                         | false
          f90 | !$ t = 1                                              | false
          """)
  void onlyCommentsAndHintsMayStandBetweenMembers(String language, String between, boolean joined)
      throws IOException {
    assertThat(regions(program(language, "", between, "").read())).hasSize(joined ? 1 : 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "f90"})
  void aFusedRegionKeepsAllOfItsOriginalAndIsTunedAgainFromThat(String language) throws Exception {
    Specimen original = program(language, "", language.equals("c") ? "  // next" : "  ! next", "");
    Specimen fused = original.with(fused(original));
    Specimen apart = original.with(original.optimized(Specimen.tilesAndThreads()).stored());

    assertThat(fused.text()).containsOnlyOnce(Marker.TUNED.text()).contains("fused the loops on");
    assertThat(fused.output()).isEqualTo(original.output());
    assertThat(fused.read().file().text()).isEqualTo(original.text());
    assertThat(fused(fused)).isEqualTo(fused.text());
    assertThat(fused(apart)).isEqualTo(fused.text());
    assertThat(fused.optimized(Specimen.tilesAndThreads()).stored()).isEqualTo(apart.text());
  }

  @ParameterizedTest
  @CsvSource({"c, #pragma", "f90, !$pragma"})
  void scopMarksChangeNothing(String language, String pragma) throws Exception {
    String open = pragma + " scop";
    String close = pragma + " endscop";
    Specimen plain = program(language, "", "", "");
    for (Specimen marked :
        List.of(
            program(language, open, "", close),
            program(language, open, close + "\n" + open, close),
            program(language, "", open, close))) {
      String apart = marked.optimized(Specimen.tilesAndThreads()).stored();

      assertThat(apart).contains(Marker.TUNED.text(), open, close);
      assertThat(unmarked(apart))
          .isEqualTo(unmarked(plain.optimized(Specimen.tilesAndThreads()).stored()));
      assertThat(unmarked(fused(marked))).isEqualTo(unmarked(fused(plain)));
      assertThat(marked.with(fused(marked)).output()).isEqualTo(plain.output());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "f90"})
  void nestsThatCannotShareALoopAreOptimizedApart(String language) throws Exception {
    Specimen original = program(language, "", "", "");
    Specimen tied =
        original.with(
            original
                .text()
                .replace("a[i - 1][j + 1]", "a[i * j % n][i * j % n]")
                .replace("a(i + 1, j - 1)", "a(1 + mod(i * j, n), 1 + mod(i * j, n))"));
    Request request =
        new Request(Set.of(Request.Option.MAX_FUSE, Request.Option.PARALLEL), OptionalInt.empty());

    assertThat(tied.optimized(request).nests())
        .filteredOn(Optimized.Rewritten.class::isInstance)
        .hasSize(2);
    assertThat(original.optimized(request).nests())
        .filteredOn(Optimized.Rewritten.class::isInstance)
        .hasSize(1);
  }

  private static String unmarked(String text) {
    return text.lines()
        .filter(line -> !line.isBlank() && !line.endsWith("scop"))
        .collect(Collectors.joining("\n"));
  }
}
