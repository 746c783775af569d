package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.refactor.Fuse;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollFully;
import dev.afina.refactor.Unswitch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the result of a refactoring looks. */
class RefactoredTextTest {
  private static final String HEAD =
      """
      #define AT(i, j) a[(i) * 9 + (j)]
      #define TWICE(x) x * 2
      void emit(double);
      static double get(const double *v, int i) { return v[i]; }
      static void set(double *v, int i, double x) { v[i] = x; }
      void f(int n, double *restrict a, double *restrict b, double m[9][9]) {
      """;

  private static String refactored(Refactoring refactoring, String code) {
    String text = CSource.of(HEAD + code + "}\n").refactored(refactoring);
    return text.substring(HEAD.length(), text.length() - "}\n".length());
  }

  @Test
  void editsOnlyTheCounterInEachCopy() {
    assertThat(
            refactored(
                new Unroll(2),
                """
                  for (int i = 0; i < 4; ++i) {
                    // scale
                    AT(i, 0) = (b[i] * 2u) + /* twice */
                               TWICE(i);  // done
                    if (n) emit(-i);
                    set(b, i, get(a, i));
                  }
                """))
        .isEqualTo(
            """
              for (int i = 0; i < 4; i += 2) {
                // scale
                AT(i, 0) = (b[i] * 2u) + /* twice */
                           TWICE(i);  // done
                if (n) emit(-i);
                set(b, i, get(a, i));
                AT(i + 1, 0) = (b[i + 1] * 2u) + /* twice */
                           TWICE((i + 1));
                if (n) emit(-(i + 1));
                set(b, i + 1, get(a, i + 1));
              }
            """);
  }

  @Test
  void keepsTheGnuLayoutWithItsTabsAndBlankLines() {
    assertThat(
            refactored(
                    new Unroll(2),
                    """
                          for (int i = 0; i < 3; i++)
                    \t{
                    \t  /* heading */

                    \t  a[i] = 2 * (i - 1);
                    \t}
                    """)
                .replace("\t", " ".repeat(8)))
        .startsWith(
            """
                  for (int i = 0; i < 2; i += 2)
                    {
                      /* heading */

                      a[i] = 2 * (i - 1);
                      a[i + 1] = 2 * i;
                    }
            """);
  }

  @Test
  void goesOnFromTheCountersValueAsTheAuthorDid() {
    assertThat(
            refactored(
                new Unroll(2),
                """
                  int i = n;
                  for (; i < 9; i++)
                    if (a[i]) break;
                """))
        .contains("  for (; i < 9; i++) {", "    i++;")
        .doesNotContain("i_start");
  }

  @Test
  void givesNoThreadsToACounterTooNarrowForItsCount() {
    assertThatThrownBy(() ->
            refactored(
                new Parallelize(), "for (signed char i = -99; i < 99; i++) a[i + 99] = 0;\n"))
        .hasMessageContaining("too narrow");
  }

  @Test
  void doesNotAskWhetherAnUnsignedLimitIsNegative() {
    assertThat(
            refactored(
                new Fuse(),
                """
                  unsigned long i, k = n;
                  for (i = 0; i < k; i++) a[i] = 0;
                  for (i = 0; i < k + 1; i++) b[i] = 0;
                """))
        .contains("for (i = k; i < k + 1; i++)");
  }

  @Test
  void unswitchesOnAPointerUnlessTheLoopMovesIt() {
    String loop = "for (int i = 0; i < n; i++) { if (%s) a[i] = b[i]; else a[i] = 0; %s }\n";

    for (String test : List.of("b", "!b", "b != (void *)0", "n > 2 && b")) {
      assertThat(refactored(new Unswitch(), loop.formatted(test, ""))).startsWith("if (");
    }
    assertThatThrownBy(() -> refactored(new Unswitch(), loop.formatted("b", "b = 0;")))
        .hasMessageContaining("the same in every iteration");
  }

  @Test
  void keepsWhatElseTheDeclarationOfALostCounterDoes() {
    String loop = "\nfor (d = 0; d < 2; d++) a[d] = 0;\n";

    assertThat(refactored(new UnrollFully(), "enum axis { X, Y } d;" + loop))
        .startsWith("enum axis { X, Y };");
    assertThat(refactored(new UnrollFully(), "volatile int port = 0; int d = port;" + loop))
        .contains("int d = port;");
  }

  @Test
  void bracesTheBodyOfAnIfInTheAuthorsStyle() {
    assertThat(
            refactored(
                new Unroll(2),
                """
                \tif(n)
                \t\tfor(int i=0;i<5;i++){
                \t\t\ta[i]=0;
                \t\t}
                \telse emit(0);
                """))
        .isEqualTo(
            """
            \tif(n){
            \t\tfor(int i=0;i<4;i+=2){
            \t\t\ta[i]=0;
            \t\t\ta[i+1]=0;
            \t\t}
            \t\tfor(int i=4;i<5;i++){
            \t\t\ta[i]=0;
            \t\t}
            \t}
            \telse emit(0);
            """);
  }

  @Test
  void keepsLocalPointersAndTheCommentsOfWhatVanishes() {
    assertThat(
            refactored(
                new Unswitch(),
                """
                  for (int i = 0; i < 9; i++)
                    {
                      double *row = m[i];
                      if (n) /* asked for */
                        row[0] = 1;
                    }
                """))
        .startsWith(
            """
              if (n)
                {
                  for (int i = 0; i < 9; i++)
                    {
                      double *row = m[i];
                      /* asked for */
                      row[0] = 1;
                    }
                }
            """);
  }

  @Test
  void movesTheCommentOfAHeadWithIt() {
    assertThat(
            refactored(
                new Interchange(List.of()),
                """
                  for (int j = 0; j < 9; j++) // columns
                    for (int i = 0; i < 9; i++) // rows
                      m[i][j] = 0; // clear
                """))
        .isEqualTo(
            """
              for (int i = 0; i < 9; i++) // rows
                for (int j = 0; j < 9; j++) // columns
                  m[i][j] = 0; // clear
            """);
  }

  @Test
  void removesTheDeclarationOfACounterThatIsGone() {
    assertThat(refactored(new UnrollFully(), "  long i;\n  for (i = 0; i < 2; i++) a[i] = 0;\n"))
        .isEqualTo("  a[0] = 0;\n  a[1] = 0;\n");
    assertThat(
            refactored(
                new Fuse(),
                """
                  int i, j, k = n;
                  for (i = 0; i < k; i++) a[i] = 0;
                  for (j = 0; j < k; j++) b[j] = 0;
                """))
        .startsWith("  int i, k = n;\n");
  }

  @Test
  void givesOpenMpALoopInItsCanonicalForm(@TempDir Path project) {
    CSource source = CSource.in(project, HEAD + "  for (int i = 0; i + 1 < n; i++) a[i] = 0;\n}\n");

    assertThat(source.refactored(new Parallelize()))
        .isEqualTo(
            HEAD
                + "  #pragma omp parallel for\n"
                + "  for (int i = 0; i < (long)n - 1; i++) a[i] = 0;\n"
                + "}\n");
  }

  @Test
  void refusesWhatTheAuthorsDirectiveCannotHonour() {
    String loops =
        """
        #pragma omp parallel for collapse(2)
          for (int i = 0; i < 9; i++)
            for (int j = 0; j < 9; j++) m[i][j] = 0;
        """;

    assertThatThrownBy(() -> refactored(new Unroll(2), loops)).hasMessageContaining("collapse(2)");
  }
}
