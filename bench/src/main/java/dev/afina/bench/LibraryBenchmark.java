package dev.afina.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run libraries}. */
@Command(
    name = "libraries",
    description = "Times routines of unmodified numerical libraries under speculation.",
    showDefaultValues = true)
final class LibraryBenchmark implements Callable<Integer> {
  private static final String CLASS_PATH =
      "target/workloads.jar:target/lib/commons-math3.jar:target/lib/jama.jar:target/lib/ejml-core.jar:target/lib/ejml-ddense.jar";

  /** The orders and rounds make a run of 3 to 5 s. */
  private static final List<Routine> ROUTINES =
      List.of(
          new Routine("math", "product", 1000, 3),
          new Routine("math", "qr", 1400, 6),
          new Routine("math", "cholesky", 1800, 6),
          new Routine("math", "lu", 1200, 5),
          new Routine("math", "covariance", 900, 1),
          new Routine("jama", "product", 1300, 4),
          new Routine("jama", "qr", 1000, 4),
          new Routine("jama", "cholesky", 1800, 6),
          new Routine("jama", "lu", 1600, 6),
          new Routine("jama", "covariance", 1300, 4),
          new Routine("ejml", "product", 1500, 5),
          new Routine("ejml", "qr", 1500, 6),
          new Routine("ejml", "cholesky", 2000, 6),
          new Routine("ejml", "lu", 1600, 6),
          new Routine("ejml", "covariance", 1500, 5));

  private record Routine(String library, String task, int order, int rounds) {
    String name() {
      return library + "-" + task;
    }

    List<String> words() {
      return List.of(
          "-cp",
          CLASS_PATH,
          "dev.afina.workloads.LinearAlgebra",
          library,
          task,
          Integer.toString(order),
          Integer.toString(rounds));
    }
  }

  @Parameters(
      paramLabel = "NAME",
      description = "Such as jama-qr, or a part of that. Without any, all fifteen.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each kind.")
  private int runs = 3;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Routine> chosen =
        ROUTINES.stream()
            .filter(routine -> names.isEmpty() || names.stream().anyMatch(routine.name()::contains))
            .toList();
    if (chosen.isEmpty()) {
      throw new BenchmarkException(
          "the routines are " + ROUTINES.stream().map(Routine::name).toList());
    }
    RunDirectory scratch = RunDirectory.create(runs);
    String agent = "-javaagent:" + scratch.agentJar() + "=mode=speculate";
    SpeedupTable table = SpeedupTable.ofSpeedups("Routine", "Stock", "First run", "Later runs");
    for (Routine routine : chosen) {
      RunDirectory directory =
          new JavaProgram(routine.name(), routine.words(), routine.words()).directoryIn(scratch);
      directory
          .run("first", JavaProgram.command(List.of(agent + ";path=."), routine.words()))
          .orThrow();
      table.add(
          routine.name(),
          JavaProgram.race(
              routine.words(), List.of(agent + ";remember=false", agent), runs, directory));
    }
    table.finish();
    return ExitCode.OK;
  }
}
