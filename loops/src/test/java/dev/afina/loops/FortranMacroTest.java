package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Code that was rewritten in one build must stay right where its macros mean something else. */
class FortranMacroTest {
  private static final String PROGRAM =
      """
      #define PICK(fixed, given) given
      #define _BOUND PICK(40, n)
      #define WEIGHT 0.25d0
            program sweep
            double precision a(50, 50)
            integer i, j, m, n
            n = 30 + command_argument_count()
            m = n - 9
            a = 1
      MARGINdo i = 2, _BOUND
              do j = 1, n
      MARGIN    a(i, j) = a(i - 1, j) * WEIGHT
                a(i, j) = a(i, j) + a(_BOUND + 1, j) + i * j
              end do
            end do
            print *, i, j, sum(a)
            end
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "F90, false, ') given', ') fixed'",
    "F90, false, '(40, n)', '(40, m)'",
    "F, false, '0.25d0', '0.75d0'",
    "F, true, '(40, n)', '(40, m)'"
  })
  void newCodeKeepsItsMacros(String suffix, boolean tabs, String before, String after)
      throws Exception {
    Specimen original =
        new Specimen(folder, "sweep." + suffix, PROGRAM.replace("MARGIN", tabs ? "\t" : "      "));
    String tuned = original.optimized(Specimen.tilesAndThreads()).stored();
    String expected = original.with(original.text().replace(before, after)).output();

    assertThat(tuned).contains("threads on j");
    assertThat(original.with(tuned).output()).isEqualTo(original.output()).isNotEqualTo(expected);
    assertThat(original.with(tuned.replace(before, after)).output()).isEqualTo(expected);
  }
}
