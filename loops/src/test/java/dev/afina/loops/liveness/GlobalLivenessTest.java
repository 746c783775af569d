package dev.afina.loops.liveness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.text.SourceFile;
import dev.afina.loops.FrontEnds;
import dev.afina.transform.program.CallGraph;
import dev.afina.transform.program.Outline;
import dev.afina.transform.program.Outline.Mention;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which other code keeps the stores to the array s of a solver. */
class GlobalLivenessTest {
  private static final String C_SOLVER =
      """
      double x[64][64], s[64][64];
      int n;
      void fill(void) {
        for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) s[i][j] = 2 * x[i][j];
      }
      void use(void) {
        for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) x[i][j] = s[i][j - 1] + s[i][j];
      }
      void solve(void) {
        fill();
        use();
      }
      """;
  private static final String C_MAIN =
      """
      #include <stdio.h>
      #include <string.h>
      extern double x[64][64], s[64][64];
      extern int n;
      void solve(void), use(void), show(void *);
      int main(void) {
        if (scanf("%%d", &n) != 1) return 1;
        for (int step = 0; step < 9; step++) {
          solve();
          %s
        }
        return 0;
      }
      """;
  private static final String FORTRAN_SOLVER =
      """
      module solver
        implicit none
        real(8), allocatable :: x(:, :), s(:, :)
        integer :: n
      contains
        subroutine fill
          integer :: i, j
          do i = 1, n; do j = 1, n; s(j, i) = 2 * x(j, i); end do; end do
        end subroutine
        subroutine use
          integer :: i, j
          do i = 1, n; do j = 1, n; x(j, i) = s(j - 1, i) + s(j, i); end do; end do
        end subroutine
        subroutine solve
          call fill
          call use
        end subroutine
      end module
      """;
  private static final String FORTRAN_MAIN =
      """
      program main
        use solver
        implicit none
        integer :: step
        read *, n
        allocate(x(0:n, 0:n), s(0:n, 0:n))
        do step = 1, 9
          call solve
          call more
        end do
      end program
      subroutine more
        use solverMORE
      end subroutine
      """;

  @TempDir Path folder;

  /** The live sections of s, or "all". */
  private String live(String suffix, String solver, String main, Predicate<String> isNamedOutside)
      throws IOException {
    Path own = Files.writeString(folder.resolve("solver" + suffix), solver);
    List<Path> files = List.of(own, Files.writeString(folder.resolve("main" + suffix), main));
    Map<Path, List<StatementRun>> runs = new HashMap<>();
    Map<Path, Outline> outlines = new HashMap<>();
    for (Path file : files) {
      SourceUnit unit =
          FrontEnds.of(Language.of(file))
              .read(
                  new SourceFile(file, Files.readString(file)),
                  new Compilation(
                      List.of(suffix.equals(".c") ? "gcc" : "gfortran"),
                      List.of(),
                      folder,
                      files.stream().filter(other -> !other.equals(file)).toList()));
      runs.put(file, unit.runs().get());
      outlines.put(file, unit.outline().get().orElseThrow());
    }
    StatementRun calls = runs.get(own).getLast();
    Region region = Region.of(own, calls.read(0, 2), calls, 0, 2);
    return new GlobalLiveness(new CallGraph(outlines, isNamedOutside), List.of(region), runs::get)
        .of(region, GlobalLiveness.scratchArraysOf(region)).byArray().entrySet().stream()
            .filter(array -> array.getKey().name().equals("s"))
            .map(array -> array.getValue().toString())
            .findFirst()
            .orElse("all");
  }

  private String liveInC(String statement) throws IOException {
    return live(".c", C_SOLVER, C_MAIN.formatted(statement), _ -> false);
  }

  private String liveInFortran(String text) throws IOException {
    return live(
        ".f90", FORTRAN_SOLVER, FORTRAN_MAIN.replace("MORE", text.replace(";", "\n")), _ -> false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "memset(s, 0, sizeof s);", "s[1][1] = 0;", "{ double s = 1; x[0][0] = s; }"})
  void inCOnlyTheEdgeIsLive(String statement) throws IOException {
    assertThat(liveInC(statement)).isEqualTo("[[1 .. n, 0]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "printf(\"%g\", s[1][1]);",
        "show(s);",
        "show(&s[1][1]);",
        "use();",
        "show(use);",
        "x[0][0] = s[n][n];",
        "s[1][1]++;",
        "\n#ifdef __AVX512F__\nshow(s);\n#endif\n",
        "void peek(void) { x[0][0] = s[1][1]; } peek();"
      })
  void inCAnotherReaderKeepsAll(String statement) throws IOException {
    assertThat(liveInC(statement)).isEqualTo("all");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n--;", "show(&n);"})
  void aSizeThatMayChangeIsUnknown(String statement) throws IOException {
    assertThat(liveInC(statement)).isEqualTo("[[1 .. ?, 0]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"s", "use"})
  void whatALibrarysCallersCanNameIsLive(String name) throws IOException {
    assertThat(live(".c", C_SOLVER, C_MAIN.formatted(""), name::equals)).isEqualTo("all");
  }

  @Test
  void theyCannotNameAStaticArray() throws IOException {
    String solver =
        C_SOLVER.replace("double x", "static double x").replaceAll("void (fill|use)", "static $0");

    assertThat(live(".c", solver, C_MAIN.formatted("show(s);"), _ -> true))
        .isEqualTo("[[1 .. ?, 0]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "; s = 0", "; deallocate(s)", ", only: x; real :: s; s = 1; x = s"})
  void inFortranOnlyTheEdgeIsLive(String text) throws IOException {
    assertThat(liveInFortran(text)).isEqualTo("[[0, 1 .. n]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; print *, s",
        "; call show(s)",
        "; call use",
        "; call show(use)",
        "; x(0, 0) = sum(s)",
        "; x = s",
        ", t => s; print *, t",
        "; associate (t => s); print *, t; end associate",
        "; namelist /all/ s; write (*, all)",
        "; allocate(x, source=s)",
        "; where (s > 0) x = 1",
        ";!$ print *, s",
        "; interface other; subroutine use; end subroutine; end interface"
      })
  void inFortranAnotherReaderKeepsAll(String text) throws IOException {
    assertThat(liveInFortran(text)).isEqualTo("all");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; n = 3",
        "; print *, (n, n = 1, 2)",
        "; end subroutine; module twin; integer, target :: n; contains; subroutine none; end"
            + " subroutine; end module; subroutine last"
      })
  void inFortranASizeThatMayChangeIsUnknown(String text) throws IOException {
    assertThat(liveInFortran(text)).isEqualTo("[[0, 1 .. ?]]");
  }

  @Test
  void aReaderThatRunsTheRegionItselfNeedsItsStores() throws IOException {
    String solver =
        "void solve(void);\n"
            + C_SOLVER.replace(
                "void solve(",
                "static void inner(void);\n"
                    + "void solve(void) { for (int k = 0; k < 2; k++) { inner(); x[0][0] = s[1][1];"
                    + " } }\n"
                    + "static void inner(");

    assertThat(live(".c", solver, C_MAIN.formatted(""), _ -> false))
        .isIn("all", "[[1 .. n, 0], [1, 1]]", "[[1, 1], [1 .. n, 0]]");
  }

  @Test
  void aNameThatCAndFortranShareIsOutsideTheGraph() {
    Predicate<String> isShared =
        ProgramOutline.namedInBothLanguages(
            Map.of(
                Path.of("a.c"),
                    new Outline(
                        List.of(),
                        List.of(Mention.reading("__solver_MOD_s"), Mention.reading("use_")),
                        List.of("own"),
                        Set.of()),
                Path.of("b.f90"),
                    new Outline(
                        List.of(), List.of(Mention.reading("use")), List.of("s", "x"), Set.of())));

    assertThat(Stream.of("s", "use", "use_", "x", "own").filter(isShared))
        .containsExactly("s", "use", "use_");
  }
}
