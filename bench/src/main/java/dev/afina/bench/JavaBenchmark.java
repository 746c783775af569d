package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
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
  private static final int LONG_FACTOR = 20;
  private static final Path ARGS = Path.of("afina-out/jvm.args");

  @Parameters(paramLabel = "NAME", description = "Programs in bench/jvm. Without any, all of them.")
  private List<String> names = List.of();

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each contender.")
  private int runs = 5;

  @Option(names = "--budget", paramLabel = "TIME", description = "Afina's time for each program.")
  private String budget = "5m";

  @Option(names = "--long-runs", paramLabel = "N", description = "Timed runs on 20 times the work.")
  private int longRuns = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {

    List<JavaProgram> programs = JavaProgram.named(names);
    RunDirectory scratch = RunDirectory.create(runs);
    SpeedupTable table =
        SpeedupTable.ofSpeedups(
            "Program", "Default JVM", "Afina", "C1 only", "Afina, 20× the work");
    for (JavaProgram program : programs) {
      RunDirectory directory = program.directoryIn(scratch);
      if (!Tuner.tuneCommand(
          budget,
          "speculation,jit",
          JavaProgram.command(List.of(), program.training()),
          directory)) {
        Files.createFile(directory.folder().resolve(ARGS));
      }
      List<String> options = List.of("@" + ARGS, "-XX:TieredStopAtLevel=1");
      CommandRace.Times brief = JavaProgram.race(program.unseen(), options, runs, directory);
      List<String> longer = JavaProgram.scaled(program.unseen(), LONG_FACTOR);
      CommandRace.Times lasting =
          new CommandRace(directory)
              .runWarm(
                  JavaProgram.command(List.of(), longer),
                  List.of(JavaProgram.command(options.subList(0, 1), longer)),
                  longRuns);
      table.add(program.name(), brief.and(lasting));
    }
    table.finish();
    return ExitCode.OK;
  }
}
