package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
final class AutoFactorIT {
  /** Each division waits for the one before it, so jamming gains far more than any noise. */
  private static final String SWEEP =
      """
      double x[50][100];
      void sweep(int rows, int n) {
        for (int i = 0; i < rows; i++)
          for (int j = 1; j < n; j++)
            x[i][j] = (x[i][j] + i + 1) / (2 + x[i][j - 1]);
      }
      """;

  private static final String MAIN =
      """
      #include <stdio.h>
      #include <stdlib.h>
      extern double x[50][100];
      void sweep(int rows, int n);
      int main(int argc, char **argv) {
        for (int left = atoi(argv[1]); left > 0; left--) sweep(50, 100);
        puts("done");
      }
      """;

  private Shell shell;

  @BeforeEach
  void writeProgram(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary).with("CFLAGS", "-O1");
    shell.write("src/sweep.c", SWEEP);
    shell.write("src/main.c", MAIN);
  }

  @Test
  void theTableComesBeforeADiffThatStillApplies() throws Exception {
    Finished raced = race(shell, "src/sweep.c:3 src/main.c -- 2000");

    assertThat(raced.status()).as("%s", raced).isZero();
    assertThat(raced.out())
        .containsPattern("(?m)^original +[\\d.]+ s +1.00x")
        .containsPattern("(?m)^[\\d,]+ .* chosen$")
        .contains("Faster: ", "Verified: all that");
    assertThat(shell.read("src/sweep.c")).isEqualTo(SWEEP);
    shell.write("race.patch", raced.out());
    shell.outputOf("patch", "-p1", "-i", "race.patch");
    assertThat(shell.read("src/sweep.c")).contains("x[i + 1][j]");
  }

  @Test
  void aFactorThatIsMiscompiledIsNotUsed() throws Exception {
    shell.write(
        "miscompiler",
        """
        for file in "$@"; do
          case $file in *sweep.c)
            # Every factor copies the division, whichever loop it unrolls.
            [ "$(grep -c '/ (2 +' "$file")" -gt 1 ] && sed -i 's|/ (2 +|/ (3 +|' "$file" ;;
          esac
        done
        exec gcc "$@"
        """);
    Shell sabotaged = shell.with("CC", "sh " + shell.folder().resolve("miscompiler"));

    Finished raced = race(sabotaged, "src/sweep.c:3 --write src/main.c -- 2000");

    assertThat(raced.status()).as("%s", raced).isEqualTo(1);
    assertThat(raced.err()).contains("wrote other bits");
    assertThat(shell.read("src/sweep.c")).isEqualTo(SWEEP);
  }

  @Test
  void aProjectGivesTheWorkloadWhichMustRunTheLoop() throws Exception {
    shell.write(
        "afina.toml",
        """
        sources = ["src/*.c"]
        build = "gcc src/main.c src/sweep.c -o solver"
        [[run]]
        command = "./solver 0"
        """);

    Finished raced = race(shell.in("src"), "sweep.c:3");

    assertThat(raced.status()).as("%s", raced).isEqualTo(1);
    assertThat(raced.err()).contains("\nsweep.c:3:3: note: the workload never runs this loop");
  }

  private static Finished race(Shell where, String arguments) throws Exception {
    return where.afina(
        ("refactor unroll-and-jam --factor auto --budget 12s " + arguments).split(" "));
  }
}
