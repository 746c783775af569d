package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.build.Target;
import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.cluster.Cluster;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.exec.workload.SlurmOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** {@code afina tune} with {@link ToyOptimization} as its list. */
public final class ToyTuning {
  /** Only a file shows that the faster of the toy's two candidates is wrong. */
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <unistd.h>
      static int done;
      static void idle(void) { usleep(60000); }
      static void work(void) { usleep(120000); done = 1; }
      int main(int count, char **words) {
        idle();
        work();
        return fprintf(fopen(words[1], "a"), "done: %d\\n", done) < 0;
      }
      """;

  private ToyTuning() {}

  /** Tunes a project of two runs, on Slurm if there is an argument. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of("").toAbsolutePath();
    Invocation invocation =
        new Invocation(
            folder,
            System.getenv(),
            System.in,
            new Terminal(System.out, System.err, false, Map.of()));
    Optional<Cluster> cluster =
        Stream.of(arguments)
            .findAny()
            .map(launcher -> new Cluster(slurm(folder), Path.of(launcher)));
    TuningSetup setup =
        new TuningSetup(
            invocation,
            new Target.OfProject(folder, 0),
            folder.resolve("afina-out"),
            Optional.empty(),
            new SandboxOption(),
            false,
            OptionalInt.empty(),
            cluster);
    new TuningPublisher(setup, "afina tune").tune(List.of(new ToyOptimization()));
  }

  private static SlurmOptions slurm(Path folder) {
    try {
      return ProjectFile.slurm(folder);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * Shows that the toy gets the sandbox, the check and the report. With a {@code launcher}, it runs
   * on Slurm.
   */
  public static void assertWorks(Shell shell, String... launcher) throws Exception {
    Path ledger = shell.write("../ledger.txt", "mine\n").normalize();
    shell.write("toy.c", PROGRAM);
    shell.write(
        "afina.toml",
        """
        sources = ["toy.c"]
        build = "cc toy.c -o toy"
        run = [{command = "./toy result.txt"}, {command = "./toy %s"}]
        slurm = {partition = "pair", jobs = 1}
        """
            .formatted(ledger));
    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                ToyTuning.class.getName()));
    command.addAll(List.of(launcher));

    Finished tuned = shell.run(command);

    assertThat(tuned.out())
        .as("%s", tuned)
        .contains("without idle();", "Run 2 (", "Faster", "identical");
    assertThat(tuned.err())
        .contains("(without work();) is dropped", "result.txt of run 1 has \"done: 0\"");
    assertThat(ledger).hasContent("mine");
    assertThat(shell.folder().toFile().list())
        .containsExactlyInAnyOrder("toy.c", "afina.toml", "afina-out");
    assertThat(shell.read("afina-out/afina.patch")).contains("-  idle();");
    assertThat(shell.read("afina-out/report.html"))
        .contains("as fast", "without idle();", "overlay");
  }
}
