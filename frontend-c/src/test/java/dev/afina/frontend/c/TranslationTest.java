package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslationTest {
  private static final String PRELUDE =
      """
      #define N 12
      #define WIDE N + 2
      #define BOUND(fixed, given) fixed
      #define LIMIT BOUND(N, n)
      #define MIN(x, y) ((x) < (y) ? (x) : (y))
      #define AT(m, row) m[(row) * N]
      #define FIRST(row) AT(a, row)
      #define CURRENT a[i]
      #define PLUS_I(x) (x + i)
      #define SINGLE(x) x##f
      #define TWICE(x) x + x
      #define SWAP(x, y) do { double t = x; x = y; y = t; } while (0)
      #define DATA_TYPE float
      typedef DATA_TYPE real;
      typedef real block[N][N];
      enum { LANES = 4 };
      struct grid { int n; double *data; struct { double x; } cell[9]; };
      static int larger(int x, int y) { return x > y ? x : y; }
      void f(int n, int m, double *a, double **rows, struct grid *g, block b, DATA_TYPE w[n][m]) {
      """;

  private static CSource sourceOf(String loop) {
    return CSource.of(PRELUDE + loop + "\n}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          int i = 0; n > i; i = i + 2           => int i = 0; i < n; i += 2
          long i = n; i >= 0; --i               => long i = n; i >= 0; i--
          int i = n; i > m; i -= m              => int i = n; i > m; i -= m
          int i = 0; i != n; ++i                => int i = 0; i < n; i++
          int i = 0; i + 1 < n; i++             => int i = 0; i < (long)n - 1; i++
          int i = 0; i < LIMIT; i += LANES      => int i = 0; i < LIMIT; i += LANES
          int i = 0; i < WIDE; i++              => int i = 0; i < (WIDE); i++
          """)
  void normalizesLoopHeaders(String written, String printed) {
    CSource source = sourceOf("for (" + written + ") a[i] = 0;");

    assertThat(source.printed(source.nest().root())).startsWith("for (" + printed + ")");
  }

  @ParameterizedTest
  @CsvSource({
    "i < n && i < m, MIN",
    "'i < MIN(n, m)', MIN",
    "i < (n > m ? m : n), MIN",
    "'i < larger(n, m)', MAX"
  })
  void recognizesExtremesInLimits(String condition, Operator extreme) {
    Expr limit =
        sourceOf("for (int i = 0; " + condition + "; i++) a[i] = 0;").nest().root().limit();

    assertThat(((Expr.Binary) limit.bare()).operator()).isEqualTo(extreme);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          a[i]++, *(a + i + 1) = 2;                    => a[i + 1] += 1; a[(long)(i + 1) + 1] = 2;
          a[0] = a[i] = 1;                             => a[i + 1] = 1; a[0] = a[i + 1];
          double *r = &a[n]; r[i] = *r;                => a[(long)n + (i + 1)] = a[n];
          double *r = rows[i]; r[m] = *r;              => rows[i + 1][m] = rows[i + 1][0];
          g->cell[i].x = (*g).data[i];                 => g->cell[i + 1].x = g->data[i + 1];
          AT(a, i) = FIRST(i - 1);                     => AT(a, (i + 1)) = FIRST((i + 1) - 1);
          a[0] = MIN(AT(a, i), a[i]);                  => a[0] = MIN(AT(a, (i + 1)), a[i + 1]);
          a[0] = 2 * TWICE(a[i]);                      => a[0] = 2 * TWICE(a[i + 1]);
          a[0] = 2 * (TWICE(n));                       => a[0] = 2 * (TWICE(n));
          CURRENT = PLUS_I(i);                         => a[i + 1] = i + 1 + (i + 1);
          SWAP(a[0], FIRST(n));                        => t = a[0]; a[0] = FIRST(n); FIRST(n) = t;
          a[0] = SINGLE(0.5) * (DATA_TYPE) 0xFF;       => a[0] = SINGLE(0.5) * (DATA_TYPE)0xFF;
          """)
  void aChangeOfTheCounterReachesAllOfTheText(String written, String printed) {
    CSource source = sourceOf("for (int i = 0; i < n; i++) { " + written + " }");
    Node.Loop loop = source.nest().root();
    List<Node> shifted =
        loop.body().stream()
            .map(Node.Assign.class::cast)
            .<Node>map(assign ->
                new Node.Assign(
                    next(assign.target(), loop.counter()),
                    assign.update(),
                    next(assign.value(), loop.counter()),
                    assign.origin()))
            .toList();

    assertThat(source.printed(loop.withBody(shifted))).endsWith("{ " + printed + " }");
  }

  private static Expr next(Expr expression, Variable counter) {
    return expression.equals(Expr.Access.of(counter))
        ? new Expr.Binary(Operator.ADD, expression, new Expr.IntegerLiteral(1, Type.INT), Type.INT)
        : expression.map(operand -> next(operand, counter));
  }

  @Test
  void keepsConstantsAsNamesEvenInsideOtherMacros() {
    CSource source = sourceOf("for (int i = 0; i < LIMIT; i++) FIRST(i) = LANES + sizeof(real);");

    assertThat(Stream.of("N", "LIMIT", "LANES", "sizeof(real)").map(source::variable))
        .allMatch(constant -> constant.home() == Variable.Home.CONSTANT)
        .map(constant -> constant.value().orElseThrow())
        .containsExactly(12L, 12L, 4L, 4L);
  }

  @Test
  void describesEachPathToData() {
    CSource source =
        sourceOf("for (int i = 0; i < g->n; i++) b[i][0] = w[i][0] + rows[i][0] + g->data[i];");

    assertThat(source.variable("b[][]").type()).isEqualTo(new Type(Type.Kind.REAL, 32, "real"));
    assertThat(source.variable("w[][]").type())
        .isEqualTo(new Type(Type.Kind.REAL, 32, "DATA_TYPE"));
    assertThat(source.variable("w[][]").shape()).isEqualTo(new Shape(2, false, 0));
    assertThat(source.variable("rows[][]").shape()).isEqualTo(new Shape(2, false, 1));
    assertThat(source.variable("g->data[]").shape()).isEqualTo(new Shape(1, false, 0));
    assertThat(source.variable("g->n").home()).isEqualTo(Variable.Home.REACHED);
  }

  @Test
  void takesTheNamesThatAreVisibleAtTheNest() {
    Set<String> taken =
        sourceOf("for (int i = 0; i < n; i++) a[i] = 0;").nest().surroundings().takenNames();

    assertThat(taken)
        .contains("rows", "larger", "limit", "lanes", "double")
        .doesNotContain("i", "data");
  }

  @Test
  void followsTheUsersFlags(@TempDir Path directory) throws IOException {
    Files.createDirectory(directory.resolve("my headers"));
    Files.writeString(directory.resolve("my headers/real.h"), "#pragma once\ntypedef KIND real;\n");
    Files.writeString(directory.resolve("size.h"), "#define SIZE (2 * BASE)\n");
    CSource source =
        CSource.in(
            directory,
            """
            #include <real.h>
            #include <real.h>
            void f(real *a) { for (int i = 0; i < SIZE; i++) a[i] = 0; }
            """,
            "-I",
            "my headers",
            "-DKIND=short",
            "-D",
            "BASE=21",
            "-include",
            "size.h",
            "-c",
            "-o",
            "x.o");

    assertThat(source.variable("a[]").type()).isEqualTo(new Type(Type.Kind.SIGNED, 16, "real"));
    assertThat(source.variable("(int)(SIZE)").value()).hasValue(42);
  }

  @Test
  void showsThatANarrowCounterCutsItsFirstValue() {
    CSource source = CSource.of("void f(int m, int *a) { for (short i = m; i < 9; i++) *a += i; }");

    assertThat(source.printed(source.nest().root())).contains("i = (short)m;");
  }
}
