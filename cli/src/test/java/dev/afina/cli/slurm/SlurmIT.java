package dev.afina.cli.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.cli.ToyTuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated
@Timeout(180)
final class SlurmIT {
  @AutoClose private static PrivateCluster cluster;
  private Shell shell;

  @BeforeAll
  @Timeout(60)
  static void startDaemons(@TempDir Path temporary) throws Exception {
    cluster = new PrivateCluster(temporary);
  }

  @BeforeEach
  void openShell(@TempDir Path temporary) throws Exception {
    shell = cluster.reachedBy(Shell.under(temporary).in("it's 100% mine"));
    shell = shell.with("RUNS", shell.write("../runs", "").normalize().toString());
    for (String name : List.of("main.c", "multiply.c")) {
      Files.copy(
          Shell.CHECKOUT.resolve("cli/src/test/resources/dev/afina/cli/tune/" + name),
          shell.folder().resolve(name));
    }
  }

  private Process tune(String partition, String budget) throws IOException {
    // Each run notes its job in a real file, and fails unless that job built the program.
    shell.write(
        "afina.toml",
        """
        sources = ["*.c"]
        build = 'echo "$SLURM_JOB_ID" >built-in && cc -O2 main.c multiply.c -o solver'
        [[run]]
        command = '''
        test "$(cat built-in)" = "$SLURM_JOB_ID" &&
        echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID ${AFINA_RACE:+candidate}" >>"$RUNS" && echo 400 | ./solver'''
        outputs = ["product.txt"]
        [slurm]
        partition = "%s"
        account = "physics"
        time = "00:07:00"
        """
            .formatted(partition));
    return shell
        .prepare(
            List.of(
                "env",
                "--default-signal",
                Shell.LAUNCHER.toString(),
                "tune",
                "--unconfined",
                "--on",
                "slurm",
                "--budget",
                budget))
        .redirectErrorStream(true)
        .redirectOutput(shell.folder().resolve("../said").toFile())
        .start();
  }

  private List<String> runsOnceThereIs(String word, Process afina) throws Exception {
    while (!shell.read("../runs").contains(word)) {
      assertThat(afina.isAlive()).as(shell.read("../said")).isTrue();
      Thread.sleep(50);
    }
    return shell.read("../runs").lines().toList();
  }

  @Test
  void aWinnerIsFoundOnTheNodesThoughAJobIsCancelled() throws Exception {
    Process afina = tune("pair", "35s");
    String busy = runsOnceThereIs("candidate", afina).getLast().split(" ", -1)[0];
    assertThat(cluster.queue()).hasSize(2).allMatch(job -> job.endsWith("RUNNING physics 7:00"));
    shell.outputOf("scancel", busy);

    assertThat(afina.waitFor()).as(shell.read("../said")).isZero();
    assertThat(shell.read("../said"))
        .contains("job " + busy + " ended as CANCELLED", "Faster")
        .doesNotContain("SIGTERM");
    assertThat(shell.read("../runs").lines().filter(run -> run.endsWith("candidate")).distinct())
        .hasSizeGreaterThan(1);
    assertThat(shell.afinaInProcess("history").out()).contains("faster");
    assertThat(shell.folder().resolve("afina-out").toFile().list())
        .noneMatch(name -> name.startsWith(".slurm"));
    cluster.awaitEmptyQueue();
  }

  @Test
  void aNewOptimizationRunsOnTheNodesInTheirSandbox() throws Exception {
    ToyTuning.assertWorks(shell.in("../toy"), Shell.LAUNCHER.toString());
    cluster.awaitEmptyQueue();
  }

  @Test
  void aLinkedProgramIsLaidOutFromAProfileOnTheNodes() throws Exception {
    shell.write(
        "afina.toml",
"""
build = "cc -O2 main.c multiply.c -o solver"
program = "solver"
run = [{command = 'test -n "$SLURM_JOB_ID" && echo 60 | ./solver'}, {command = "echo 9 | ./solver"}]
slurm = {partition = "pair", jobs = 1}
""");

    Finished tuned = shell.afina("tune", "--on", "slurm", "--budget", "15s");

    assertThat(shell.read("afina-out/result.json"))
        .as("%s", tuned)
        .contains("-reorder-blocks", "\"lost\"");
    cluster.awaitEmptyQueue();
  }

  @Test
  void ranksOnTwoNodesAreTunedAndConfined() throws Exception {
    shell = shell.in("../ranks").with("OUTSIDE", shell.scratch().resolve("outside").toString());
    shell.write(
        "ranks.c",
        """
        #include <mpi.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        static double a[500][500], b[500][500], c[500][500];
        static void multiply(void) {
          for (int j = 0; j < 500; j++)
            for (int k = 0; k < 500; k++)
              for (int i = 0; i < 500; i++) c[i][j] += a[i][k] * b[k][j];
        }
        int main(void) {
          int rank, on_b = !strcmp(getenv("SLURMD_NODENAME"), "b"), count;
          double sum;
          MPI_Init(0, 0);
          MPI_Comm_rank(MPI_COMM_WORLD, &rank);
          fopen(getenv("OUTSIDE"), "w");
          for (int i = 0; i < 250000; i++) a[i / 500][i % 500] = b[i % 500][i / 500] = (i + rank) % 7;
          for (int step = 0; step < 4; step++) multiply();
          MPI_Allreduce(&c[9][9], &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
          MPI_Allreduce(&on_b, &count, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
          if (on_b) fprintf(fopen("sum.txt", "w"), "%g\\n", sum);
          MPI_Finalize();
          return count != 1;
        }
        """);
    shell.write(
        "afina.toml",
        """
        sources = ["*.c"]
        build = "mpicc -O1 ranks.c -o ranks"
        [[run]]
        command = "mpirun --allow-run-as-root --bind-to none --mca btl self,tcp --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo -np 2 --map-by node ./ranks"
        outputs = ["sum.txt"]
        [slurm]
        partition = "pair"
        nodes = 2
        """);
    // This filter would hide the job from Afina.
    Finished tuned =
        shell
            .with("SQUEUE_PARTITION", "closed")
            .afina("tune", "--on", "slurm", "--only", "loops", "--budget", "50s");
    assertThat(tuned.out()).as("%s", tuned).contains("Faster", "ranks.c:7");
    assertThat(shell.scratch().resolve("outside")).doesNotExist();
    assertThat(shell.folder().resolve("sum.txt")).doesNotExist();
    cluster.awaitEmptyQueue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  @Timeout(40)
  void aSignalCancelsTheJobs(String signal) throws Exception {
    Process afina = tune(signal.equals("INT") ? "pair" : "closed", "10m");
    if (signal.equals("INT")) {
      runsOnceThereIs("_", afina);
    }
    while (cluster.queue().isEmpty()) {
      Thread.sleep(50);
    }
    shell.outputOf("sh", "-c", "kill -" + signal + " " + afina.pid());
    afina.waitFor();
    cluster.awaitEmptyQueue();
    assertThat(shell.read("../said")).doesNotContain("error");
  }

  @ParameterizedTest
  @CsvSource({"closed, PENDING (PartitionDown)", "absent, invalid partition"})
  void aJobThatCannotStartIsReported(String partition, String reason) throws Exception {
    assertThat(tune(partition, "6s").waitFor()).isEqualTo(2);
    assertThat(shell.read("../said")).contains(reason);
    cluster.awaitEmptyQueue();
  }
}
