package dev.afina.bench;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run layout}. */
@Command(
    name = "layout",
    description =
        "Lays out each driver, by BOLT alone and by Afina, and times both on another input.",
    showDefaultValues = true)
final class LayoutBenchmark implements Callable<Integer> {
  private static final String BOLT = "/usr/lib/llvm-19/bin/llvm-bolt";
  private static final String RECOMMENDED =
      "-reorder-blocks=ext-tsp -reorder-functions=cdsort -split-functions -split-all-cold"
          + " -split-eh";
  private static final int TRAINING_SEED = 1;
  private static final int UNSEEN_SEED = 2;

  @Parameters(paramLabel = "NAME", description = "Drivers in bench/layout.")
  private List<LayoutProgram> programs = List.of(LayoutProgram.values());

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each contender.")
  private int runs = 15;

  @Option(names = "--budget", paramLabel = "TIME", description = "Afina's time for each program.")
  private String budget = "2m";

  @Override
  public Integer call() throws IOException, InterruptedException {

    RunDirectory scratch = RunDirectory.create(runs);
    SpeedupTable table = SpeedupTable.ofSpeedups("Program", "Original", "BOLT", "Afina");
    for (LayoutProgram program : programs) {
      RunDirectory directory = program.build(scratch);
      layOutByBolt(program, directory);
      boolean gained =
          Tuner.tuneCommand(
              budget, "layout", program.command("./program", TRAINING_SEED), directory);

      List<List<String>> rivals =
          Stream.of("./bolted", gained ? "afina-out/bin/program" : "././program")
              .map(it -> program.command(it, UNSEEN_SEED))
              .toList();
      table.add(
          program.title(),
          new CommandRace(directory).run(program.command("./program", UNSEEN_SEED), rivals, runs));
    }
    table.finish();
    return ExitCode.OK;
  }

  /** Lua's interpreter is skipped, since BOLT fails on its computed gotos. */
  private static void layOutByBolt(LayoutProgram program, RunDirectory directory)
      throws IOException, InterruptedException {
    bolt(directory, "-instrument -instrumentation-file=run.fdata -o counting");
    directory.run("profile", program.command("./counting", TRAINING_SEED)).orThrow();
    bolt(directory, "-data=run.fdata -o bolted " + RECOMMENDED);
  }

  private static void bolt(RunDirectory directory, String options)
      throws IOException, InterruptedException {
    directory
        .run(
            "bolt",
            List.of((BOLT + " program -skip-funcs=luaV_execute.* " + options).split(" ", -1)))
        .orThrow();
  }
}
