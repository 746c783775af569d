package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RefactorIT {
  private static final String SOURCE =
      """
      double a[99][99], b[99][99]; /* é */
      void run(int n) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++) a[i][j] += b[j][i];
        for (int i = 1; i < n; i++)
          for (int j = 0; j < n - 1; j++) b[i][j] = b[i - 1][j + 1];
        for (int k = 0; k < 3; k++) a[0][k] = k;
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
  void theDiffTheCopyAndTheEditAgreeAndUndoTakesTheEditBack() throws Exception {
    Finished diff = shell.afina("refactor", "unroll-and-jam", "k.c:3", "--factor", "2");
    refactor("unroll-and-jam k.c:3 --factor 2 -o copy.c");
    assertThat(shell.read("k.c")).isEqualTo(SOURCE);
    shell.write("k.patch", diff.out());
    shell.outputOf("patch", "-p1", "-i", "k.patch", "-o", "patched.c");
    refactor("unroll-and-jam k.c:3 --factor 2 --write");

    assertThat(diff.status()).isZero();
    assertThat(diff.err()).startsWith("k.c:3:3: note: ").contains("[refactored]");
    assertThat(shell.read("k.c"))
        .contains("a[i + 1][j]", "é")
        .doesNotContainPattern("[^\r]\n")
        .isEqualTo(shell.read("copy.c"))
        .isEqualTo(shell.read("patched.c"));
    assertThat(shell.afinaInProcess("undo").status()).isZero();
    assertThat(shell.read("k.c")).isEqualTo(SOURCE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "unroll k.c:4 --factor 3        | a[i][j + 2]",
        "unroll k.c:7 --factor full     | a[0][2] = 2;",
        "interchange k.c:3 --order j,i  | for (int i = 0; i < n; i++) a[i][j]",
        "tile k.c:3 --size 24           | += 24",
        "skew k.c:5 --factor 2          | 2 * (long)i",
        "parallelize k.c:3              | #pragma omp parallel for"
      })
  void eachOptionReachesItsRefactoring(String arguments, String expected) {
    Finished finished = refactor(arguments + " -o -");

    assertThat(finished.out()).as(finished.err()).containsIgnoringWhitespaces(expected);
  }

  @Test
  void aRefusalIsStatusOneExceptInABuildRule() throws Exception {
    Finished refused = refactor("interchange k.c:5 --write");

    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).containsPattern("^k.c:[56]:\\d+: note: .*i=\\d+, j=\\d+");
    assertThat(refactor("interchange k.c:5 -o copy.c").status()).isZero();
    assertThat(shell.read("copy.c")).isEqualTo(SOURCE).isEqualTo(shell.read("k.c"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jam k.c:3                                | is not one of unroll-and-jam, unroll,",
        "unroll                                   | FILE:LINE",
        "unroll k.c                               | name the loop as k.c:LINE",
        "unroll k.c:2                             | the nearest starts on line 3",
        "unroll gone.c:3                          | gone.c: no such file",
        "unroll k.c:3 --factor 1                  | from 2 to 64 copies",
        "unroll k.c:3 --factor -2                 | not `-2`",
        "unroll k.c:3 --factor 2,4                | one number, `full` or `auto`",
        "unroll k.c:3 --factor 99999999999        | not `99999999999`",
        "unroll-and-jam k.c:3 --factor full       | a list such as 2,4",
        "unroll-and-jam k.c:3 --factor 4,0        | 4,0 makes 0",
        "unroll-and-jam k.c:3 --factor 16,16      | 16,16 makes 256",
        "skew k.c:3 --factor auto                 | from 1 to 64",
        "tile k.c:3 --size 1                      | --size must be from 2",
        "tile k.c:3 --factor 4                    | not with tile",
        "fuse k.c:3 --order i,j                   | --order goes with interchange",
        "interchange k.c:3 --order i,i            | each once",
        "reverse k.c:3 --budget 9s                | go with --factor auto",
        "unroll k.c:3 main.c                      | go with --factor auto",
        "unroll k.c:3 --factor auto -p build      | afina.toml in place of -p",
        "unroll k.c:3 --factor auto               | name all its files",
        "unroll k.c:3 --write -o copy.c           | not both"
      })
  void badInputIsStatusTwo(String arguments, String message) throws Exception {
    Finished finished = refactor(arguments);

    assertThat(finished.status()).isEqualTo(2);
    assertThat(finished.err()).contains("afina: error: ", message);
    assertThat(shell.read("k.c")).isEqualTo(SOURCE);
  }

  private Finished refactor(String arguments) {
    return shell.afinaInProcess(("refactor " + arguments).split(" "));
  }
}
