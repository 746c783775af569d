package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** C regions that call a function of another file. */
class CalleeFilesTest {
  @TempDir Path folder;

  private Specimen program(String inMain, String inHeader, String inOther, String factor)
      throws Exception {
    Files.writeString(
        folder.resolve("row.h"),
        """
        #ifndef ROW_H
        #define ROW_H
        #ifndef LENGTH
        #define LENGTH 9
        #endif
        extern double shared;
        struct hidden;
        %s
        void relax(double *x, struct hidden *h);
        #endif
        """
            .formatted(inHeader));
    Files.writeString(
        folder.resolve("row.c"),
        """
        #include "row.h"
        double shared = 0.3;
        struct hidden { double s; };
        %s
        void relax(double *x, struct hidden *h) {
          for (int i = 1; i < LENGTH; i++) x[i] += x[i - 1] * %s;
        }
        """
            .formatted(inOther, factor));
    return new Specimen(
        folder,
        "main.c",
        """
        %s
        #include <stdio.h>
        #include "row.h"
        double a[9][9];
        struct hidden *state;
        int main(void) {
          for (int j = 0; j < 9; j++) a[j][0] = j;
          for (int j = 0; j < 9; j++) { // first last
            relax(a[j], state);
          }
          for (int j = 0; j < 9; j++) printf("%%a\\n", a[j][4]);
        }
        """
            .formatted(inMain));
  }

  @Test
  void itsStatementsRunInLanes() throws Exception {
    Specimen original = program("", "", "", "shared");
    Specimen tuned = original.inLanes();

    assertThat(tuned.text()).contains("relax: tune again").doesNotContain("void relax");
    assertThat(tuned.output("row.c")).isEqualTo(original.output("row.c"));
    assertThat(tuned.output("row.c", "-DLENGTH=4"))
        .isEqualTo(original.output("row.c", "-DLENGTH=4"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          static double s = 2; | ``               | static double s = 3;  | s
          static double s = 2; | ``               | double s = 3;         | s
          ``                   | static double s; | ``                    | s
          ``                   | ``               | static double s = 3;  | s
          `#define LENGTH 4`   | ``               | ``                    | shared
          `#define s 2`        | ``               | double s = 3;         | s
          typedef float real;  | ``               | typedef double real;  | (real) shared
          enum { K = 2 };      | ``               | enum { K = 3 };       | K
          ``                   | ``               | ``                    | h->s
          """)
  void aFunctionThatWouldMeanSomethingElseStaysACall(
      String inMain, String inHeader, String inOther, String factor) {
    assertThatThrownBy(() -> program(inMain, inHeader, inOther, factor).inLanes())
        .hasMessageContaining("`relax` may do");
  }
}
