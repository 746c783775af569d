package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Directives;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final String SCALE =
      """
      void scale(int n, int m, double *a, double *b) {
        double t;
        for (int i = 0; i < n + m; i++) { /* café */
          t = b[i];

          a[i] = t;
        } // done
      }
      """;

  /** The nest in tiles of 32 on threads, each through a buffer, if its arrays are apart. */
  private static Version tiled(CSource source) {
    Node.Loop loop = source.nest().root();
    Expr zero = new Expr.IntegerLiteral(0, Type.LONG);
    Expr size = new Expr.IntegerLiteral(32, Type.LONG);
    Variable tile = Variable.scalar(100, "i_tile", Type.LONG, Variable.Home.NEST);
    Variable last = Variable.scalar(101, "last", Type.INT, Variable.Home.NEST);
    Variable buffer =
        new Variable(
            102,
            "buffer",
            Type.DOUBLE,
            new Shape(2, false, 0),
            Variable.Home.NEST,
            List.of(),
            OptionalLong.empty());
    Expr tileEnd = new Expr.Binary(Operator.ADD, Expr.Access.of(tile), size, Type.LONG);
    Expr end =
        new Expr.Binary(
            Operator.MIN,
            new Expr.Binary(Operator.MIN, tileEnd, loop.limit(), Type.LONG),
            Expr.Access.of(last),
            Type.LONG);
    List<Variable> privates = List.of(source.variable("t"));
    Node points =
        new Node.Loop(
            loop.counter(),
            Expr.Access.of(tile),
            Node.Bound.BELOW,
            end,
            loop.step(),
            loop.body(),
            new Execution(Execution.Threads.NONE, true, privates),
            Origin.GENERATED);
    Node tiles =
        new Node.Loop(
            tile,
            zero,
            Node.Bound.BELOW,
            loop.limit(),
            size,
            List.of(new Node.Declare(buffer, List.of(4, 8), Optional.empty()), points, points),
            new Execution(Execution.Threads.DYNAMIC, false, privates),
            Origin.GENERATED);
    List<Expr.Access> ends =
        Stream.of("a[]", "b[]")
            .map(source::variable)
            .flatMap(array ->
                Stream.of(zero, Expr.Access.of(last))
                    .map(index -> new Expr.Access(array, List.of(index))))
            .toList();
    return new Version(
        List.of(
            "tiled i by 32, so that each of the tiles stays in the cache",
            "ran the tiles of i on as many threads as there are"),
        List.of(new Node.Declare(last, List.of(), Optional.of(loop.limit()))),
        new Expr.Disjoint(ends.get(0), ends.get(1), ends.get(2), ends.get(3)),
        List.of(tiles));
  }

  @Test
  void writesTheVersionBesideTheOriginal() {
    CSource source = CSource.of(SCALE);

    assertThat(
            source
                .tuned(tiled(source), Directives.OPEN_MP)
                .replaceFirst("(?s)#ifndef AFINA_FENV.*#endif\n", "/* macros */\n"))
        .isEqualTo(
            """
            void scale(int n, int m, double *a, double *b) {
              double t;
              /* afina: tuned: tiled i by 32, so that each of the tiles stays in the cache; ran the tiles of i
                  on as many threads as there are */
              {
                const int last = n + m;
                if ((__UINTPTR_TYPE__)(&a[last] + 1) <= (__UINTPTR_TYPE__)&b[0] ||
                    (__UINTPTR_TYPE__)(&b[last] + 1) <= (__UINTPTR_TYPE__)&a[0]) {
                  /* macros */
                  unsigned long caller_fenv, raised_fenv = 0;
                  AFINA_GET_FENV(caller_fenv);
                  #pragma omp parallel if(AFINA_FENV) reduction(|:raised_fenv)
                  {
                    unsigned long own_fenv;
                    AFINA_GET_FENV(own_fenv);
                    AFINA_SET_FENV(caller_fenv);
                    #pragma omp for nowait schedule(dynamic) private(t)
                    for (long i_tile = 0; i_tile < n + m; i_tile += 32) {
                      double buffer[4][8];
                      const long i_end_part = i_tile + 32 < n + m ? i_tile + 32 : n + m;
                      const long i_end = i_end_part < last ? i_end_part : last;
                      #pragma omp simd private(t)
                      for (int i = i_tile; i < i_end; i++) {
                        t = b[i];
                        a[i] = t;
                      }
                      const long i_end_part2 = i_tile + 32 < n + m ? i_tile + 32 : n + m;
                      const long i_end2 = i_end_part2 < last ? i_end_part2 : last;
                      #pragma omp simd private(t)
                      for (int i = i_tile; i < i_end2; i++) {
                        t = b[i];
                        a[i] = t;
                      }
                    }
                    AFINA_GET_FENV(raised_fenv);
                    AFINA_SET_FENV(own_fenv);
                  }
                  AFINA_GET_FENV(caller_fenv);
                  AFINA_SET_FENV(caller_fenv | raised_fenv);
                } else {
                  /* afina: the original nest */
                  for (int i = 0; i < n + m; i++) { /* café */
                    t = b[i];

                    a[i] = t;
                  } // done
                  /* afina: end of the original */
                }
              }
              /* afina: end of the tuned nest */
            }
            """);
  }

  @Test
  void givesHintsWhereThereIsNoOpenMp() {
    CSource source = CSource.of(SCALE);

    assertThat(source.tuned(tiled(source), Directives.COMPILER_HINTS))
        .contains("#pragma GCC ivdep")
        .doesNotContain("omp");
  }

  @Test
  void leavesAStoreUnderAConditionToClangsOwnJudgement() {
    CSource plain = CSource.of(SCALE);
    CSource masked = CSource.of(SCALE.replace("a[i] = t;", "if (t < a[i]) a[i] = t;"));

    assertThat(plain.tuned(tiled(plain), Directives.OPEN_MP)).doesNotContain("__clang__");
    assertThat(masked.tuned(tiled(masked), Directives.OPEN_MP))
        .containsPattern("#ifndef __clang__\\s+#pragma omp simd private\\(t\\)\\s+#endif");
  }

  @Test
  void followsTabsAndBracesOnTheirOwnLines() {
    CSource source =
        CSource.of(
            """
            void f(int *a)
            {
            \tfor (int i = 0; i < 9; i++)
            \t{
            \t\ta[i] = 0;
            \t}
            }
            """);

    assertThat(source.withCopies())
        .contains(
            """
            \tif (1)
            \t{
            \t\tfor (int i = 0; i < 9; i++)
            \t\t{
            \t\t\ta[i] = 0;
            \t\t}
            \t}
            \telse
            """);
  }

  @Test
  void filesAsPeopleSaveThemGiveTheSameCode() {
    UnaryOperator<String> saved =
        text -> "\u00ef\u00bb\u00bf" + text.replace("\n", "\r\n").stripTrailing();

    assertThat(CSource.of(saved.apply(SCALE)).withCopies())
        .isEqualTo(saved.apply(CSource.of(SCALE).withCopies()));
  }

  @Test
  void tuningAgainStartsFromTheOriginal() {
    CSource source = CSource.of(SCALE);
    CSource again = CSource.of(source.tuned(tiled(source), Directives.OPEN_MP));

    assertThat(again.unit().file().text()).isEqualTo(SCALE);
    assertThat(again.withCopies()).isEqualTo(source.withCopies());
  }
}
