package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Tunes real programs, each with a nest in so bad an order that noise cannot hide the gain. */
@Isolated
final class TuneIT {
  private static final Path FIXTURES =
      Shell.CHECKOUT.resolve("cli/src/test/resources/dev/afina/cli/tune");

  @TempDir Path temporary;
  private Shell shell;

  @BeforeEach
  void openShell() throws IOException {
    shell = Shell.under(temporary).in("my project");
  }

  private void copy(String... fixtures) throws IOException, InterruptedException {
    for (String fixture : fixtures) {
      shell.outputOf("cp", "-R", FIXTURES + "/" + fixture, ".");
    }
  }

  private String usersFiles() throws IOException, InterruptedException {
    return shell.outputOf(
        "sh", "-c", "find . -name afina-out -prune -o -type f -printf '%p %s %T@\\n' | sort");
  }

  /** Runs a tuning that must win, and must leave the user's files as they were. */
  private Finished tune(Shell where, String... arguments) throws IOException, InterruptedException {
    String before = usersFiles();
    Finished tuned = where.afina(arguments);
    assertThat(tuned.status()).as("%s", tuned).isZero();
    assertThat(usersFiles()).isEqualTo(before);
    return tuned;
  }

  private JsonNode result() throws IOException {
    return new ObjectMapper().readTree(shell.read("afina-out/result.json"));
  }

  @Test
  void filesInTwoLanguagesThatPrintTheirOwnTime() throws Exception {
    copy("files/.");
    Finished tuned =
        tune(
            shell,
            "tune",
            "--budget",
            "20s",
            "--threads",
            "2",
            "main.f90",
            "lib/seed.c",
            "lib/kernels.f90",
            "-I",
            "include",
            "-DOFFSET=3",
            "--",
            "data/size.txt");

    assertThat(tuned.out())
        .contains(
            "lib/kernels.f90:9 (",
            "95% interval",
            "on one thread",
            "Verified",
            "such as times",
            "afina apply");
    JsonNode result = result();
    assertThat(result.get("format").asInt()).isEqualTo(1);
    assertThat(result.get("verdict").asText()).isEqualTo("faster");
    assertThat(result.at("/speedup/low").asDouble()).isGreaterThan(1);
    assertThat(result.at("/changes/0/file").asText()).isEqualTo("lib/kernels.f90");
    assertThat(result.at("/samples/original")).isNotEmpty();
    assertThat(result.at("/runs/0/original")).isEqualTo(result.at("/samples/original"));
    assertThat(result.at("/progress/0/speedup").asDouble()).isGreaterThan(1);
    assertThat(result.get("tolerance").isNull()).isTrue();
    assertThat(result.at("/tools/gfortran").asText()).contains("GNU Fortran");
    assertThat(shell.read("afina-out/src/lib/kernels.f90"))
        .contains("afina: tuned")
        .doesNotContain("afina_enter");
    assertThat(
            shell.outputOf("sh", "-c", result.get("build").asText() + " && ./main data/size.txt"))
        .contains("GFLOP/s");
    assertThat(new Browser(shell).open("afina-out/report.html"))
        .containsSubsequence(
            "as fast",
            "afina apply",
            "Where the time went",
            "<svg",
            "afina: tuned",
            "The confirmation",
            "<svg",
            "The search",
            "<svg");
  }

  @Test
  void aMakeProjectWithStaleObjectsAndNoOpenMp() throws Exception {
    copy("make/.", "main.c", "multiply.c");
    shell.write("case/product.txt", "stale\n");
    shell.write("multiply.o", "not an object");
    shell.outputOf("touch", "-d", "tomorrow", "multiply.o");
    Finished tuned = tune(shell.in("case"), "tune", "--budget", "30s");

    assertThat(tuned.err()).contains("no OpenMP");
    assertThat(result().get("threads").asInt()).isEqualTo(1);
    shell.outputOf(Shell.LAUNCHER.toString(), "apply");
    assertThat(shell.read("multiply.c")).contains("afina: tuned").doesNotContain("omp");
    assertThat(shell.outputOf("make", "-B")).contains("-o solver");
  }

  @Test
  void aCMakeProjectThatIsAlreadyConfigured() throws Exception {
    copy("cmake/.", "main.c", "multiply.c");
    shell.outputOf("cmake", "-S", ".", "-B", "build", "-DCMAKE_BUILD_TYPE=Release");
    tune(shell, "tune", "--budget", "30s");
    assertThat(result().at("/flags/multiply.c").toString()).contains("-O3", "-fopenmp");
  }

  @Test
  void aNewOptimizationNeedsNothingButItsSearch() throws Exception {
    ToyTuning.assertWorks(shell);
  }

  /**
   * For this processor gcc does not fuse the original's chain of additions, but would the winner's.
   */
  @Test
  void aWinnerWhoseLastBitsWouldMoveGoesWithoutFusedMultiplyAdd() throws Exception {
    shell.write(
        "m.c",
        """
        #include <stdio.h>
        double a[500][500], b[500][500], c[500][500];
        int main(int count, char **words) {
          for (int at = 0; at < 250000; at++) a[at / 500][at % 500] = b[at % 500][at / 500] = 1.0 / (at + count);
          for (int i = 0; i < 500; i++)
            for (int j = 0; j < 500; j++)
              for (int k = 0; k < 500; k++) c[i][j] += a[i][k] * b[k][j];
          return !fwrite(c, sizeof c, 1, fopen("c.bin", "w"));
        }
        """);
    String flags = "-O2 -mfma -mtune=znver2 -fopenmp";

    Finished tuned = tune(shell.with("CFLAGS", flags), "tune", "--exact", "--budget", "25s", "m.c");

    assertThat(tuned.out()).contains("identical", "turn fused multiply-add off");
    String build = "gcc " + flags + " %s && ./a.out && cksum c.bin";
    assertThat(shell.outputOf("sh", "-c", build.formatted("afina-out/src/m.c")))
        .isEqualTo(shell.outputOf("sh", "-c", build.formatted("m.c")));
  }

  @Test
  void anMpiProject() throws Exception {
    copy("mpi/.", "multiply.c");
    assertThat(tune(shell, "tune", "--reassociate", "--budget", "30s").err())
        .contains("2 processes share the cores");
  }
}
