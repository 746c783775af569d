package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class OptimizeIT {
  private static final String SOURCE =
      """
      double a[99][99], b[99][99]; /* é */
      void visit(int);
      void run(int n) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++) a[i][j] += b[j][i];
        for (int i = 0; i < n; i++) visit(i);
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++) b[i][j] -= a[j][i];
      }\
      """
          .replace("\n", "\r\n");

  private Shell shell;

  @BeforeEach
  void writeSource(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
    shell.write("k.c", SOURCE);
  }

  @Test
  void theDiffTheCopyAndTheEditAgree() throws Exception {
    Finished diff = shell.afina("optimize", "k.c", "--tile");
    optimize("k.c --tile -o copy.c");
    assertThat(shell.read("k.c")).isEqualTo(SOURCE);
    shell.write("k.patch", diff.out());
    shell.outputOf("patch", "-p1", "-i", "k.patch", "-o", "patched.c");
    optimize("k.c --tile --write");

    assertThat(diff.status()).isZero();
    assertThat(diff.err()).containsPattern("k.c:4:3: note: .*\nk.c:6:.*visit.*\nk.c:7:3: note: ");
    assertThat(shell.read("k.c"))
        .contains("i_tile", "é")
        .doesNotContain("pragma omp")
        .doesNotContainPattern("[^\r]\n")
        .isEqualTo(shell.read("copy.c"))
        .isEqualTo(shell.read("patched.c"));
  }

  @Test
  void undoTakesBackEachWriteInTurnAndLeavesNoLitter() throws Exception {
    optimize("k.c:7 --tile --write");
    String once = shell.read("k.c");
    optimize("k.c:4 --parallel --write");

    assertThat(shell.read("k.c")).contains("omp parallel", "i_tile");
    assertThat(shell.afinaInProcess("undo").status()).isZero();
    assertThat(shell.read("k.c")).isEqualTo(once);
    assertThat(shell.afinaInProcess("undo").status()).isZero();
    assertThat(shell.read("k.c")).isEqualTo(SOURCE);
    assertThat(shell.afinaInProcess("undo").status()).isEqualTo(1);
    assertThat(shell.folder().toFile().list()).containsExactly("k.c");
  }

  @Test
  void optimizingAgainStartsFromTheOriginal() throws Exception {
    String direct = optimize("k.c:4 --tile-size 16 -o -").out();
    optimize("k.c:4 --tile-size 8 --write");

    assertThat(optimize("k.c:4 --tile-size 16 --write").status()).isZero();
    assertThat(shell.read("k.c")).isEqualTo(direct);
    Finished repeated = optimize("k.c:4 --tile-size 16 --write");
    assertThat(repeated.status()).isEqualTo(1);
    assertThat(repeated.err()).contains("[already-optimized]");
  }

  @Test
  void aRefusalIsStatusOneExceptInABuildRule() throws Exception {
    Finished refused = optimize("k.c:6 --tile");

    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).startsWith("k.c:6:");
    assertThat(optimize("k.c:6 --tile -o copy.c").status()).isZero();
    assertThat(shell.read("copy.c")).isEqualTo(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({
    "k.c:3, the nearest starts on line 4",
    "k.c:0, there is no such line",
    "k.c:99999999999, there is no such line",
    "gone.c:4, gone.c: no such file",
    "k.c --tile-size 0, --tile-size must be from 1",
    "k.c --write -o copy.c, not both",
    "k.c -o k.c, use --write",
    "k.c -o gone/copy.c, a folder that exists",
    "k.c -p gone.json, gone.json: no such file"
  })
  void badInputIsStatusTwo(String arguments, String message) throws Exception {
    Finished finished = optimize(arguments);

    assertThat(finished.status()).isEqualTo(2);
    assertThat(finished.err()).startsWith("afina: error: ").contains(message);
    assertThat(shell.read("k.c")).isEqualTo(SOURCE);
  }

  private Finished optimize(String arguments) {
    return shell.afinaInProcess(("optimize " + arguments).split(" "));
  }
}
