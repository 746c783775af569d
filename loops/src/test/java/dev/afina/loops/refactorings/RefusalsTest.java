package dev.afina.loops.refactorings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.afina.ir.Refusal;
import dev.afina.refactor.Advice;
import dev.afina.refactor.Fission;
import dev.afina.refactor.Fuse;
import dev.afina.refactor.Hoist;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.ScalarReplace;
import dev.afina.refactor.Skew;
import dev.afina.refactor.Tile;
import dev.afina.refactor.UnrollAndJam;
import dev.afina.refactor.UnrollFully;
import dev.afina.refactor.Unswitch;
import dev.afina.refactor.source.LoopRefactorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RefusalsTest {
  @TempDir Path folder;

  private LoopRefactorer loop(String code) throws IOException {
    String head =
        """
        #define REACH 0
        void emit(int); double a[99][99], x[99], sum;
        void f(int n, int k, int *at, double *p, double *q) {
        """;
    return Sample.of("f.c", head + code + "\n}\n", folder).firstLoop();
  }

  static Stream<Arguments> illegal() {
    String diagonal =
        "for (int i = 1; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = a[i - 1][j + 1];";
    String witness =
        "a[1][1] is written as a[i][j] at line 4 when i=1, j=1 and read as a[i - 1][j + 1] at line"
            + " 4 when i=2, j=0";
    return Stream.of(
        arguments(new Interchange(List.of()), diagonal, witness),
        arguments(new UnrollAndJam(List.of(2)), diagonal, witness),
        arguments(new Tile(8), diagonal, witness),
        arguments(
            new UnrollAndJam(List.of(2)),
            """
            double t;
            for (int i = 0; i < n; i++) {
              #pragma omp parallel for private(t)
              for (int j = 0; j < 9; j++) { t = a[i][j]; a[i][j] = t * t; }
              t = 2; x[i] = t;
            }
            """,
            "the directive on the loop on j"),
        arguments(new Reverse(), "for (int i = 0; i < n; i++) x[i + k] = x[i];", ", if k="),
        arguments(
            new Parallelize(),
            "for (int i = 0; i < n; i++) sum += x[i];",
            "sum is written at line 4 when i=0"),
        arguments(
            new Parallelize(),
            "for (int i = 0; i < n; i++) x[at[i]]++;",
            "may be read as x[at[i]]"),
        arguments(
            new Parallelize(), "for (int i = 0; i < n; i++) p[i] = q[at[i]];", "p may overlap q"),
        arguments(
            new Fuse(),
            "for (int i = 0; i < n; i++) x[i] = 1;\n"
                + "for (int i = 0; i < n; i++) a[0][i] = x[i + 1];",
            "x[1] is written as x[i] at line 4 when i=1 and read as x[i + 1] at line 5 when i=0"),
        arguments(
            new Fission(),
            "for (int i = 1; i < n; i++) { a[0][i] = x[i - 1]; x[i] = a[0][i]; }",
            "x[1] is written"),
        arguments(
            new Fission(),
            "for (int i = 1; i < n; i++) { double t = x[i]; a[0][i] = t; }",
            "t is set at line 4"),
        arguments(
            new UnrollAndJam(List.of(2)),
            "for (int i = 0; i < n; i++) for (int j = i + 1; j < i; j++) a[i][j] = 0;",
            "no iteration"),
        arguments(new ScalarReplace(), "for (int i = 0; i < n; i++) x[k] += x[i];", "no element"),
        arguments(
            new Hoist(),
            "for (int i = 0; i < n; i++) if (x[i] > 0) a[0][i] = n / k;",
            "no computation"),
        arguments(
            new Unswitch(),
            "for (int i = 0; i < n; i++) { emit(i); if (n / k) emit(0); }",
            "has a condition"),
        arguments(new Reverse(), "for (int i = 0; i < n; i++) emit(i);", "emit"),
        arguments(new UnrollFully(), "for (int i = 0; i < 1000; i++) emit(i);", "1000 copies"));
  }

  @ParameterizedTest
  @MethodSource("illegal")
  void aRefusalSaysWhy(Refactoring refactoring, String code, String reason) throws IOException {
    try (LoopRefactorer refactorer = loop(code)) {
      assertThatThrownBy(() -> refactorer.apply(refactoring))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining(reason);
    }
  }

  @Test
  void aWitnessThatOnlyAnotherBuildHasSaysSo() throws IOException {
    try (LoopRefactorer refactorer =
        loop(
            "for (int i = 1; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = a[i - 1][j +"
                + " REACH];")) {
      assertThatThrownBy(() -> refactorer.apply(new Interchange(List.of())))
          .hasMessageEndingWith("if REACH=1");
    }
  }

  @Test
  void aFortranCounterAmongThreadsBecomesAScalarOnlyIfAClauseKeepsItPrivate() throws IOException {
    String text =
        """
        subroutine s(a)
          real :: a(9, 9, 9)
          !$omp parallel do CLAUSE
          do k = 1, 9
            do j = 1, 9
              do i = 1, 9
                a(i, j, k) = i
              end do
            end do
          end do
        end
        """;
    Sample bare = Sample.of("bare.f90", text.replace("CLAUSE", ""), folder);
    Sample named = Sample.of("named.f90", text.replace("CLAUSE", "private(i)"), folder);

    assertThatThrownBy(
            () -> bare.after(new Skew(), bare.unit().sites().getFirst().inner().getFirst()))
        .hasMessageContaining("i would no longer be a do counter");
    assertThat(named.after(new Skew(), named.unit().sites().getFirst().inner().getFirst()))
        .contains("do i_skewed");
  }

  @Test
  void aWitnessInAnArrayStatementNamesOnlyTheAuthorsCounters() throws IOException {
    String text = "real a(3, 0:9)\ndo j = 1, 9\n  a(:, j) = a(:, j - 1)\nend do\nend\n";
    try (LoopRefactorer refactorer = Sample.of("f.f90", text, folder).firstLoop()) {
      assertThatThrownBy(() -> refactorer.apply(new Parallelize()))
          .hasMessageEndingWith(
              "a(1, 1) is written at line 3 when j=1 and read at line 3 when j=2");
    }
  }

  @Test
  void threadsWouldLoseAnInnerCounterThatOneIterationAloneSets() throws IOException {
    String text =
        """
        real a(9, 9)
        j = 0
        do i = 1, 9
          if (i == 3) then
            do j = 1, 9
              a(j, i) = 0
            end do
          end if
        end do
        print *, j, a(1, 3)
        end
        """;
    try (LoopRefactorer refactorer = Sample.of("f.f90", text, folder).firstLoop()) {
      assertThatThrownBy(() -> refactorer.apply(new Parallelize()))
          .hasMessageContaining("each thread would have its own j");
    }
  }

  @Test
  void adviceIsGivenOnlyWhereItsRemedyIsLegal() throws IOException {
    String columns =
        "for (int j = 1; j < n; j++) for (int i = 1; i < n; i++) a[i][j] = a[i + %d][j - 1];";
    try (LoopRefactorer legal = loop(columns.formatted(0));
        LoopRefactorer illegal = loop(columns.formatted(1))) {
      assertThat(legal.advice())
          .extracting(Advice::remedy)
          .containsExactly(new Interchange(List.of("i", "j")));
      assertThat(illegal.advice()).isEmpty();
    }
  }
}
