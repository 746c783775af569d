package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command, the race, the memory and the scheduler's process. */
final class SpeculateIT {
  /**
   * It multiplies until the agent's crew is there, or for the given time, and then does what is put
   * in.
   */
  private static final String PROGRAM =
      """
      import java.util.*;

      public class Main {
        static void product(double[][] a, double[][] c) {
          for (int i = 0; i < c.length; i++)
            for (int j = 0; j < c.length; j++)
              for (int k = 0; k < c.length; k++) c[i][j] += Scale.of(a[i][k]) * a[k][j];
        }
        static int round() {
          double[][] a = new double[150][150], c = new double[150][150];
          for (double[] row : a) Arrays.setAll(row, j -> 1.0 / (j + 1));
          product(a, c);
          return Arrays.deepHashCode(c);
        }
        static boolean has(String thread) {
          return Thread.getAllStackTraces().keySet().stream().anyMatch(it -> it.getName().equals(thread));
        }
        public static void main(String[] arguments) throws Exception {
          Set<Integer> results = new TreeSet<>();
          do results.add(round()); while (has("afina-broker") && !has(arguments[0]));
          %s
          for (int more = 0; more < 200; more++) results.add(round());
          System.out.println(results + " " + new String(System.in.readAllBytes()));
          System.exit(3);
        }
      }
      class Scale { static double of(double x) { return %d * x; } }
      """;

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
  }

  @Test
  void theSecondStartBeginsWithTheWinnerUnlessAnInlinedClassHasChanged() throws Exception {
    Jdk.build(shell, PROGRAM.formatted("", 2));
    shell.write("input", "typed");

    assertThat(speculate())
        .isEqualTo(plain())
        .extracting(Finished::out)
        .asString()
        .endsWith("typed\n");
    assertThat(shell.read("afina-out/speculation.txt"))
        .contains("Main.product, line 5, ", "ns/instance", "original", "threads");
    assertThat(speculate()).isEqualTo(plain());
    assertThat(shell.read("afina-out/speculation.txt"))
        .contains("Main.product, line 5 (remembered)");

    Jdk.build(shell, PROGRAM.formatted("", 3));
    assertThat(speculate()).isEqualTo(plain());
    assertThat(shell.read("afina-out/speculation.txt")).doesNotContain("remembered");
  }

  @Test
  void onceComputesOneVersionAndTheUsersFileStays() throws Exception {
    Jdk.build(shell, PROGRAM.formatted("", 2));
    shell.write("o/speculation.txt", "mine");
    Finished run =
        shell.afina(
            "speculate",
            "--scheduling",
            "once",
            "--out",
            "o",
            "--",
            Jdk.JDK_17.java(shell),
            "-jar",
            "app.jar",
            "afina-worker");

    assertThat(
            new ObjectMapper().readTree(shell.read("o/speculation.json")).at("/nests/0/versions"))
        .hasSize(2);
    assertThat(run.err()).contains("speculation.txt is not from Afina");
    assertThat(shell.read("o/speculation.txt")).isEqualTo("mine");
    assertThat(shell.read("o/afina-new-1/speculation.txt")).contains("Main");
  }

  @Test
  void aKilledSchedulerChangesNothing() throws Exception {
    Jdk.build(
        shell,
        PROGRAM.formatted(
            "ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);", 2));
    for (String moment : List.of("afina-scheduler", "afina-worker")) {
      Finished run =
          Jdk.JDK_25.run(
              shell, Speculated.agent(shell, "remember=false"), "-jar", "app.jar", moment);

      assertThat(run).isEqualTo(Jdk.JDK_25.run(shell, "-jar", "app.jar"));
      assertThat(shell.read("speculation.txt"))
          .contains(moment.equals("afina-worker") ? "ns/instance" : "the scheduler has ended");
    }
  }

  @Test
  void aMissingSchedulerChangesNothing() throws Exception {
    Jdk.build(shell, PROGRAM.formatted("", 2).replace("arguments[0]", "\"main\""));

    assertThat(
            Speculated.likeThePlainRun(shell, Jdk.JDK_17, "rehearse=true;launcher=absent")
                .reasons("product"))
        .anyMatch(reason -> reason.contains("did not start"));
  }

  @Test
  void theReportIsRankedBySampledTimeAndLeavesOutWhatNeverRan() throws Exception {
    String nest =
        """
          static void %s(long milliseconds) {
            long end = System.currentTimeMillis() + milliseconds;
            while (System.currentTimeMillis() < end)
              for (int k = 0; k < a.length; k++) a[k] += k;
          }
        """;
    Jdk.build(
        shell,
        "public class Main { static int[] a = new int[9999];\n"
            + nest.formatted("brief")
            + nest.formatted("unused")
            + nest.formatted("lasting")
            + "public static void main(String[] words) { brief(400); lasting(2000); } }");

    Speculated speculated = Speculated.likeThePlainRun(shell, Jdk.JDK_25, "remember=false");

    assertThat(shell.read("speculation.txt").lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith("Main.lasting, line 14, ")
                    .endsWith("currentTimeMillis"),
            line -> assertThat(line).startsWith("Main.brief, line 4, "));
    assertThat(speculated.reasons("unused")).hasSize(1);
  }

  @Test
  void onlyJavaIsRun() {
    assertThat(shell.afinaInProcess("speculate", "--", "ls").err())
        .contains("must begin with `java`");
  }

  private Finished speculate() throws Exception {
    return fed(Shell.LAUNCHER + " speculate -- ");
  }

  private Finished plain() throws Exception {
    return fed("");
  }

  private Finished fed(String prefix) throws Exception {
    return shell.run(
        List.of(
            "sh", "-c", prefix + Jdk.JDK_25.java(shell) + " -jar app.jar afina-worker < input"));
  }
}
