package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.frontend.Site;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  private static final String PRELUDE =
      """
      #define SUM 2 + 3
      #define TRACE(x)
      #define EACH(i) for (int i = 0; i < n; i++)
      typedef float lanes __attribute__((vector_size(16)));
      struct image { unsigned char *pixels; unsigned flag : 1; };
      int level; volatile int port; _Atomic int shared; __thread int mine; int owned;
      #pragma omp threadprivate(owned)
      void emit(double); double sqrt(double); double promised(double) __attribute__((const));
      static double square(double x) { double y = x * x; return y; }
      static double scaled(double x) { return x * level; }
      static double counted(double x) { static int calls; return x + calls++; }
      static void raise_level(int by) { by *= 2; level += by; }
      static double endless(double x) { return endless(x); }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          while (n) n--;                                                     => uncounted-loop
          for (; n < 9; n++) a[n] = 0;                                       => loop-start
          for (int i = 0; i < n; i++, level++) if (a[i]) continue;           => read
          for (int i = 1; i < n; i *= 2) a[i] = 0;                           => loop-step
          for (unsigned i = n; i-- > 0;) a[i] = 0;                           => read
          for (int i = n; i > 0 && i--;) a[i] = 0;                           => read
          for (int i = n; i > 1 && i--;) a[i] = 0;                           => loop-step
          for (int i = n; i--;) a[i] = 0, i--;                               => loop-control-assigned
          for (n = 9; n--;) a[n] = 0; a[0] = n;                              => index-read-later
          for (int i = 0; i * i < n; i++) a[i] = 0;                          => loop-condition
          for (int i = 0; i < a[0]; i++) a[i] = 0;                           => loop-condition
          for (int i = 0; i < n && i < 9 / n; i++) a[i] = 0;                 => loop-condition
          for (unsigned i = 3; i != 2; i++) a[0] = 0;                        => loop-may-wrap
          for (int i = 0; i != n; i += 2) a[i] = 0;                          => loop-may-wrap
          for (double x = 0; x < n; x++) a[0] += x;                          => counter-type
          for (short i = 0; i < n; i++) a[i] = 0;                            => read
          for (unsigned char i = 0; i < 255; i += 2) a[i] = 0;               => narrow-counter
          for (short i = 0; i < 40000u; i++) a[i] = 0;                       => narrow-counter
          for (signed char i = 9; i != (signed char) n; i++) a[0] += i;      => loop-may-wrap
          for (int i = 0; i < n; i++) n--;                                   => loop-control-assigned
          for (int i = 0; i < n; i++) if (a[i]) break;                       => early-exit
          for (int i = 0; i < n; i++) again: a[i] = 0;                       => label
          for (int i = 0; i < n; i++) switch (i) { default: a[i] = 0; }      => read
          for (int i = 0; i < n; i++) switch (i) { int k; default: k = 0; }  => switch
          for (int i = 0; i < n; i++) a[level++] = 0;                        => side-effect
          for (int i = 0; i < n; i++) emit(a[i]);                            => impure-call
          for (int i = 0; i < n; i++) raise_level(i);                        => impure-call
          for (int i = 0; i < n; i++) a[i] = sqrt(a[i]);                     => impure-call
          for (int i = 0; i < n; i++) a[i] = scaled(a[i]);                   => read
          for (int i = 0; i < n; i++) a[i] = counted(a[i]);                  => impure-call
          for (int i = 0; i < n; i++) a[i] = endless(a[i]);                  => impure-call
          for (int i = 0; i < n; i++) a[i] = square(promised(a[i]));         => read
          for (int i = 0; i < n; i++) a[i] = port;                           => volatile
          for (int i = 0; i < n; i++) a[i] = shared;                         => volatile
          for (int i = 0; i < n; i++) a[i] = mine;                           => volatile
          for (int i = 0; i < n; i++) a[i] = owned;                          => read
          for (int i = 0; i < n; i++) a[i] = image->flag;                    => unsupported-type
          for (int i = 0; i < n; i++) { lanes v; v = v + v; }                => unsupported-type
          for (int i = 0; i < n; i++) ((int *) a)[i] = 0;                    => unsupported
          for (int i = 0; i < n; i++) { static int k; a[i] = k; }            => local-storage
          for (int i = 0; i < n; i++) { double t[2]; }                       => read
          for (int i = 0; i < n; i++) { double t[n]; }                       => local-storage
          for (int i = 0; i < n; i++) { int *p = a + i; *p = 0; }            => local-storage
          for (int i = 0; i < n; i++) a = a + 1;                             => pointer-assigned
          for (int i = 0; i < n; i++) { double *p = a + level; level++; }    => pointer-operand-assigned
          for (int i = 0; i < n; i++) image->pixels[i] = 0;                  => pointer-overwritten
          for (int i = 0; i < n; i++) a[i] = missing;                        => unknown-declaration
          for (int i = 0; i < n; i++) a[i] = 1 +* ;                          => syntax
          for (int i = 0; i < SUM * 2; i++) a[i] = 0;                        => loose-macro
          for (int i = 0; i < n; i++) { TRACE(i); a[i] = 0; }                => empty-macro
          for (int i = 0; i < n; i++) a[i] = __LINE__;                       => untraced-macro
          EACH(i) a[i] = 0;                                                  => loop-in-macro
          """)
  void namesWhatStandsInTheWay(String loop, String verdict) {
    CSource source =
        CSource.of(
            PRELUDE + "void f(int n, double *a, struct image *image) {\n" + loop + "\n}\n",
            "-fopenmp");

    assertThat(CSource.verdictOn(source.first())).isEqualTo(verdict);
  }

  @Test
  void readsTheLoopsInsideOneThatIsRefused() {
    Site outer =
        CSource.of(
                """
                void f(int n, double *a) {
                  for (int t = 0; t < n; t++) {
                    for (int i = 0; i < t; i++) a[i] += t;
                #define DAMPING 2
                    a[t] /= DAMPING;
                #undef DAMPING
                  }
                }
                """)
            .first();

    assertThat(CSource.verdictOn(outer)).isEqualTo("preprocessor");
    assertThat(outer.lastLine()).isEqualTo(7);
    assertThat(outer.inner()).map(CSource::verdictOn).containsExactly("read");
  }

  @Test
  void aMissingHeaderStopsOnlyTheNestsThatNeedIt() {
    List<Site> sites =
        CSource.of(
                """
                #include "absent.h"
                void f(int n, double *a, real *b) {
                  for (int i = 0; i < n; i++) a[i] = 0;
                  for (int i = 0; i < n; i++) b[i] = 0;
                }
                """)
            .unit()
            .sites();

    assertThat(sites).map(CSource::verdictOn).containsExactly("read", "unknown-declaration");
    assertThat(((Site.Unread) sites.getLast()).reason().message()).contains("absent.h");
  }

  @Test
  void doubtsANameThatUnparsedCodeMayDeclareAgain() {
    CSource source =
        CSource.of(
            """
            double a[9];
            void f(void) {
              float ALIGNED PACKED a[9];
              for (int i = 0; i < 9; i++) a[i] = 0;
            }
            """);

    assertThat(CSource.verdictOn(source.first())).isEqualTo("unknown-declaration");
  }

  @Test
  void refusesAnExpressionTooDeepToWalk() {
    CSource source =
        CSource.of(
            "void f(double *a) { for (int i = 0; i < 9; i++) a[i] = 1"
                + " + i".repeat(5000)
                + "; }");

    assertThat(CSource.verdictOn(source.first())).isEqualTo("too-deep");
  }

  @Test
  void refusesANestTooLongToAnalyse() {
    CSource source =
        CSource.of(
            "void f(double *a) { for (int i = 0; i < 9; i++) {" + "a[i]++;".repeat(2001) + "} }");

    assertThat(CSource.verdictOn(source.first())).isEqualTo("too-large");
  }

  @Test
  void reportsAFlagThatTheCompilerRejects() {
    assertThatThrownBy(() -> CSource.of("", "-fno-such-flag"))
        .hasMessageContaining("-fno-such-flag");
  }
}
