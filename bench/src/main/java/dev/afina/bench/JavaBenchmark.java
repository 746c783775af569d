package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run java}. */
@Command(
    name = "java",
    description = "Tunes each Java program, and times the result on another input.",
    showDefaultValues = true)
final class JavaBenchmark implements Callable<Integer> {
  private static final Path ARGS = Path.of("afina-out/jvm.args");

  @Parameters(paramLabel = "NAME", description = "Programs in bench/jvm. Without any, all of them.")
  private List<String> names = List.of();

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each contender.")
  private int runs = 5;

  @Option(names = "--budget", paramLabel = "TIME", description = "Afina's time for each program.")
  private String budget = "5m";

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  @Override
  public Integer call() throws IOException, InterruptedException, Failure {
    Path root = Path.of("").toAbsolutePath();
    List<JavaProgram> programs = JavaProgram.named(names);
    Workbench scratch = Benchmark.start(root, runs);
    System.out.print(Table.heading(List.of("Program", "Default JVM", "Afina", "C1 only")));
    List<List<Double>> speedups = new ArrayList<>();
    for (JavaProgram program : programs) {
      Workbench workbench = program.workbenchIn(scratch);
      tune(root.resolve("afina"), program, workbench);
      List<List<String>> variants =
          List.of(List.of("@" + ARGS), List.of("-XX:TieredStopAtLevel=1"));
      JavaRace.Times times = new JavaRace(workbench, program.unseen()).run(variants, runs);
      speedups.add(times.ratios().stream().map(ratio -> 1 / ratio).toList());
      print(program.name(), Table.figure(times.plain(), 2, " s"), speedups.getLast().stream());
    }
    print(Table.bold("Geometric mean"), "", JavaRace.geometricMeans(speedups));
    return ExitCode.OK;
  }

  /** Without a gain, the program is timed with an empty jvm.args. */
  private void tune(Path afina, JavaProgram program, Workbench workbench)
      throws IOException, InterruptedException, Failure {
    List<String> command =
        new ArrayList<>(List.of(afina.toString(), "tune", "--budget", budget, "--"));
    command.addAll(JavaProgram.command(List.of(), program.training()));
    Workbench.Run run = workbench.run("tune", command, Tuner.LIMIT);
    if (run.status() == Tuner.NOTHING_GAINED) {
      Files.createFile(workbench.folder().resolve(ARGS));
    } else {
      run.orThrow();
    }
  }

  private static void print(String name, String time, Stream<Double> speedups) {
    Stream<String> cells =
        Stream.concat(Stream.of(time), speedups.map(it -> Table.figure(it, 2, "×")));
    System.out.print(Table.lines(List.of(Table.row(name, cells))));
  }
}
