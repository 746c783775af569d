package dev.afina.cli.jit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Supervisor;
import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.search.Axis;
import dev.afina.jit.search.Choice;
import dev.afina.jit.search.FlagSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code afina tune -- java ARGS}. */
@Isolated
final class TuneJvmIT {
  /** It spends its time loading classes, and prints which collector it has. */
  private static final String PROGRAM =
      """
      import java.lang.management.*;

      public class Main {
        public static void main(String[] arguments) throws Exception {
          javax.xml.transform.TransformerFactory.newInstance().newTransformer();
          javax.xml.validation.SchemaFactory.newDefaultInstance().newSchema();
          ManagementFactory.getPlatformMBeanServer();
          if (arguments.length > 0) System.out.println("took " + ManagementFactory.getRuntimeMXBean().getInputArguments());
          ManagementFactory.getGarbageCollectorMXBeans().forEach(it -> System.out.println(it.getName()));
          System.out.println("first " + Main.class.getProtectionDomain().getCodeSource().getLocation());
        }
      }
      """;

  private Shell shell;

  @BeforeEach
  void build(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary).in("my app");
    Jdk.build(shell, PROGRAM);
  }

  @ParameterizedTest
  @EnumSource
  void theWinnerPrintsTheSameAndOutlivesItsJar(Jdk jdk) throws Exception {
    Finished tuned =
        shell
            .with("JAVA_TOOL_OPTIONS", "-XX:-UseTransparentHugePages")
            .afina(
                "tune",
                "--budget",
                "15s",
                "--ignore",
                "^took",
                "--",
                jdk.java(shell),
                "-jar",
                "app.jar",
                "verbose");

    assertThat(tuned.status()).as("%s", tuned).isZero();
    assertThat(tuned.out())
        .contains("an archive of its classes", "CPU time", "Run: java @afina-out/jvm.args");
    assertThat(shell.read("afina-out/jvm.args")).doesNotContain("HugePages");
    JsonNode result = new ObjectMapper().readTree(shell.read("afina-out/result.json"));
    assertThat(result.at("/speedup/low").asDouble()).isGreaterThan(1);
    assertThat(result.at("/usage/tuned/0/cpuSeconds").asDouble()).isPositive();
    assertSameWithAndWithoutTheArgs(jdk, shell, "");
    assertSameWithAndWithoutTheArgs(jdk, shell.in("elsewhere"), "../");

    Jdk.build(shell, PROGRAM.replace("first", "the second"));
    assertThat(assertSameWithAndWithoutTheArgs(jdk, shell, "").out()).contains("the second");
  }

  private static Finished assertSameWithAndWithoutTheArgs(Jdk jdk, Shell from, String way)
      throws Exception {
    Finished run = jdk.run(from, "@" + way + "afina-out/jvm.args", "-jar", way + "app.jar");
    assertThat(run).isEqualTo(jdk.run(from, "-jar", way + "app.jar"));
    return run;
  }

  @Test
  void aProgramThatCannotStartIsReportedWithTheJvmsWords() throws Exception {
    Finished tuned =
        shell.afinaInProcess("tune", "--", Jdk.JDK_25.java(shell), "-cp", "app.jar", "Mian");

    assertThat(tuned.status()).isEqualTo(2);
    assertThat(tuned.err())
        .contains("Could not find or load main class Mian")
        .doesNotContain("UseG1GC");
  }

  @Test
  void aJvmArgsOfTheUsersOwnIsNeverReplaced() throws Exception {
    shell.write("jvm.args", "-Xmx1g");
    Finished tuned =
        shell.afinaInProcess("tune", "--out", ".", "--", "java", "@jvm.args", "-jar", "app.jar");
    Finished predicted = shell.afinaInProcess("jit", "predict", "app.jar", "--out", ".");

    assertThat(List.of(tuned, predicted))
        .allMatch(it -> it.status() == 2 && it.err().contains("[out-folder-in-use]"));
    assertThat(shell.read("jvm.args")).isEqualTo("-Xmx1g");
  }

  @Test
  void theEnvironmentsOptionsReachTheProgramAndNotAfina() throws Exception {
    Jdk.build(
        shell, "public class Main { public static void main(String[] a) { System.exit(3); } }");
    Finished tuned =
        shell
            .with("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")
            .afina("tune", "--", Jdk.JDK_25.java(shell), "-jar", "app.jar");

    assertThat(tuned.status()).isEqualTo(2);
    assertThat(tuned.err())
        .contains("exited with status 3", "Picked up JAVA_TOOL_OPTIONS: -XX:+UseG1GC")
        .containsOnlyOnce("Picked up");
  }

  @Test
  void aProgramThatDiesIsNotTuned() throws Exception {
    Jdk.build(
        shell,
        "public class Main { public static void main(String[] a) { System.out.print(a[0]); } }");
    Finished tuned = shell.afinaInProcess("tune", "--", Jdk.JDK_25.java(shell), "-jar", "app.jar");

    assertThat(tuned.status()).isEqualTo(2);
    assertThat(tuned.err()).contains("ArrayIndexOutOfBoundsException");
  }

  @ParameterizedTest
  @EnumSource
  void theUsersOwnFlagsStandWhereverTheyAreGiven(Jdk jdk) throws Exception {
    shell.write("own.args", "-XX:+UseG1GC -Xms100m -XX:FreqInlineSize=100 -Xshare:off");
    List<String> words =
        List.of(jdk.java(shell), "@own.args", "-XX:-TieredCompilation", "-jar", "app.jar");
    try (Supervisor supervisor = new Supervisor(shell.scratch())) {
      JavaCommand command = new JavaCommand(words, shell.folder());
      Jvm jvm =
          JvmRunner.of(shell.buildContext(supervisor), command.workload(0), Command.NO_INPUT)
              .inspect(60);

      assertThat(FlagSpace.of(jvm, true))
          .extracting(Choice::axis)
          .contains(Axis.ARCHIVE)
          .doesNotContain(Axis.COLLECTOR, Axis.HEAP, Axis.COMPILERS, Axis.C2_INLINING);
      assertThat(FlagSpace.allowsPlans(jvm)).isFalse();
      assertThat(Archiver.isOpen(jvm, command.workload(0))).isEqualTo(jdk == Jdk.JDK_17);
      assertThat(Archiver.isOpen(jvm, command.with(List.of("-javaagent:a.jar")).workload(0)))
          .isFalse();
    }
  }

  @Test
  void speculationShipsItsWinnersInAFolderThatCanMove() throws Exception {
    Jdk.build(
        shell,
        """
        public class Main {
            public static void main(String[] arguments) {
                int n = 1000;
                double[][] a = new double[n][n], c = new double[n][n];
                for (double[] row : a) java.util.Arrays.setAll(row, j -> 1.0 / (j + 1));
                for (int i = 0; i < n; i++)
                    for (int j = 0; j < n; j++)
                        for (int k = 0; k < n; k++) c[i][j] += a[i][k] * a[k][j];
                System.out.println(java.util.Arrays.deepHashCode(c));
                System.err.println(ProcessHandle.current().children().count() + " " + Thread.getAllStackTraces().keySet());
            }
        }
        """);
    String java = Jdk.JDK_25.java(shell);

    Finished tuned =
        shell.afina(
            "tune", "--only", "speculation", "--budget", "40s", "--", java, "-jar", "app.jar");

    assertThat(tuned.status()).as("%s", tuned).isZero();
    Files.move(shell.folder().resolve("afina-out"), shell.folder().resolve("moved"));
    Finished moved = shell.run(List.of("moved/run", java, "-jar", "app.jar"));
    assertThat(moved.out()).isEqualTo(Jdk.JDK_25.run(shell, "-jar", "app.jar").out());
    assertThat(moved.err())
        .startsWith("0 ")
        .contains("afina-broker")
        .doesNotContain("afina-scheduler");
  }

  @Test
  void aServerThatItsProjectBuildsIsTunedForItsStart() throws Exception {
    Jdk.build(
        shell,
        """
        import com.sun.net.httpserver.*;
        public class Main {
            public static void main(String[] arguments) throws Exception {
                javax.xml.transform.TransformerFactory.newInstance().newTransformer();
                javax.xml.validation.SchemaFactory.newDefaultInstance().newSchema();
                java.lang.management.ManagementFactory.getPlatformMBeanServer();
                HttpServer server = HttpServer.create(new java.net.InetSocketAddress("127.0.0.1", 18273), 0);
                server.createContext("/", exchange -> {
                    exchange.sendResponseHeaders(200, 2);
                    exchange.getResponseBody().write("hi".getBytes());
                    exchange.close();
                });
                server.start();
            }
        }
        """);
    String java = Jdk.JDK_25.java(shell);
    shell.write(
        "afina.toml",
        """
        build = "%s -c -e Main -f app.jar -C classes ."
        [[run]]
        command = "%s -jar app.jar"
        ready = "curl -sf --noproxy '*' http://127.0.0.1:18273"
        load = "curl -sf --noproxy '*' http://127.0.0.1:18273; sleep 0.2"
        goal = "startup"
        warmup = 0
        """
            .formatted(java.replaceFirst("java$", "jar"), java));

    Finished tuned = shell.afina("tune", "--only", "jit", "--budget", "25s");

    assertThat(tuned.status()).as("%s", tuned).isZero();
    assertThat(tuned.out()).contains("an archive of its classes", "until the server is ready");
    assertThat(
            Jdk.JDK_25
                .run(shell, "@afina-out/jvm.args", "-XX:AOTMode=on", "--dry-run", "-jar", "app.jar")
                .status())
        .isZero();
  }
}
