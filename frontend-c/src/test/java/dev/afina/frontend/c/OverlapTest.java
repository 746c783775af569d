package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.ir.Overlap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlapTest {
  private static List<String> overlapsOf(
      String parameters, String locals, String body, String... flags) {
    String text =
        """
        #include <stdlib.h>
        struct point { double x, y; }; union word { double real; long bits; };
        struct grid { double *data; };
        double table[9], other[9], scale; static double hidden; const double fixed[9];
        void f(%s) { %s
          for (int i = 0; i < 9; i++) %s;
        }
        """
            .formatted(parameters, locals, body);
    return CSource.of(text, flags).nest().overlaps().stream()
        .map(pair -> CSource.spellingOf(pair.first()) + " ~ " + CSource.spellingOf(pair.second()))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double *a, double *b           |                             | a[i] = b[i]             | a[] ~ b[]
          double a[9], double b[9]       |                             | a[i] = b[i]             | a[] ~ b[]
          double *restrict a, double *b  |                             | a[i] = b[i]             |
          double a[restrict], double *b  |                             | a[i] = b[i]             |
          double *restrict a             | double *b = a + 1;          | a[i] = b[i]             | a[] ~ b[]
          double *restrict a, double *b  | b = &a[1];                  | a[i] = b[i]             | a[] ~ b[]
          double *b                      | double *a = malloc(72);     | a[i] = b[i]             |
          double *b                      | double *a; b = a = malloc(72); | a[i] = b[i]          | a[] ~ b[]
          double *b                      | double *a = malloc(72); a = b; | a[i] = b[i]          | a[] ~ b[]
          void                           |                             | table[i] = other[i]     |
          double *a                      |                             | a[i] = scale            | a[] ~ scale
          double *a                      |                             | a[i] = hidden + fixed[i] |
          double *a, double s            | a = &s;                     | a[i] = s                | a[] ~ s
          double *a                      | double t[9];                | a[i] = t[i]             |
          double *a                      | double t[2][9]; a = t[1];   | a[i] = t[0][i]          | a[] ~ t[][]
          double *a                      | struct point p; a = &p.y;   | a[i] = p.y              | a[] ~ p.y
          double *a, int *b              |                             | a[i] = b[i]             |
          unsigned *a, int *b            |                             | a[i] = b[i]             | a[] ~ b[]
          double *a, char *b             |                             | a[i] = b[i]             | a[] ~ b[]
          struct point *p, struct point *q |                           | p[i].x = q[i].y         |
          struct point *p, struct point *q |                           | p[i].x = q[i].x         | p[].x ~ q[].x
          union word *w                  |                             | w[i].real = w[i].bits   | w[].real ~ w[].bits
          double *a                      |                             | *a += a[i]              | *a ~ a[]
          void *v, const void *w         |                             | ((float *) v)[i] = ((const float *) w)[i] | ((float *)v)[] ~ ((float *)w)[]
          void *v                        |                             | ((float *) v)[i] = ((const float *) v)[i + 1] |
          void *v                        |                             | ((float *) v)[i] = ((int *) v)[i] | ((float *)v)[] ~ ((int *)v)[]
          double *restrict a             | void *v = a;                | a[i] = ((double *) v)[i] | a[] ~ ((double *)v)[]
          double *a, struct grid *g      |                             | a[i] = g->data[i]       | a[] ~ g->data[]
          """)
  void listsThePairsThatMayShareStorage(
      String parameters, String locals, String body, String pair) {
    assertThat(overlapsOf(parameters, Objects.toString(locals, ""), body))
        .isEqualTo(Stream.ofNullable(pair).toList());
  }

  @Test
  void inactiveCodeTakesNoAddressBeyondAVariablesScope() {
    assertThat(
            overlapsOf(
                "double *a",
                "\n#if 0\n{ double t; g(&t); }\n#endif\n",
                "{ double t = 1; a[i] = t; }"))
        .isEmpty();
  }

  @Test
  void noTestBeforeALoopNamesWhatTheLoopDeclares() {
    CSource source =
        CSource.of(
            """
            void fill(double *);
            void f(double *a) { for (int i = 0; i < 9; i++) { double t; fill(&t); a[i] = t; } }
            """);

    assertThat(source.unit().editableLoops().loop(source.first()).nest().overlaps())
        .isNotEmpty()
        .noneMatch(Overlap::testable);
  }

  @Test
  void typesProveNothingWithoutStrictAliasing() {
    assertThat(overlapsOf("double *a, int *b", "", "a[i] = b[i]", "-fno-strict-aliasing"))
        .containsExactly("a[] ~ b[]");
  }
}
