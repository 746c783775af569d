package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Path;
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
  private List<Driver> drivers = List.of(Driver.values());

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each contender.")
  private int runs = 15;

  @Option(names = "--budget", paramLabel = "TIME", description = "Afina's time for each program.")
  private String budget = "2m";

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  @Override
  public Integer call() throws IOException, InterruptedException, Failure {
    Path root = Path.of("").toAbsolutePath();
    Workbench scratch = Benchmark.start(root, runs);
    Tally tally = Tally.ofSpeedups("Program", "Original", "BOLT", "Afina");
    for (Driver driver : drivers) {
      Workbench workbench = driver.build(scratch);
      layOutByBolt(driver, workbench);
      boolean gained =
          Tuner.tuneCommand(
              root.resolve("afina"), budget, driver.command("./program", TRAINING_SEED), workbench);
      List<List<String>> rivals =
          Stream.of("./bolted", gained ? "afina-out/bin/program" : "././program")
              .map(it -> driver.command(it, UNSEEN_SEED))
              .toList();
      tally.add(
          driver.title(),
          new CommandRace(workbench).run(driver.command("./program", UNSEEN_SEED), rivals, runs));
    }
    tally.finish();
    return ExitCode.OK;
  }

  /** Lua's interpreter is skipped, since BOLT fails on its computed gotos. */
  private static void layOutByBolt(Driver driver, Workbench workbench)
      throws IOException, InterruptedException, Failure {
    bolt(workbench, "-instrument -instrumentation-file=run.fdata -o counting");
    workbench.run("profile", driver.command("./counting", TRAINING_SEED)).orThrow();
    bolt(workbench, "-data=run.fdata -o bolted " + RECOMMENDED);
  }

  private static void bolt(Workbench workbench, String options)
      throws IOException, InterruptedException, Failure {
    workbench
        .run(
            "bolt",
            List.of((BOLT + " program -skip-funcs=luaV_execute.* " + options).split(" ", -1)))
        .orThrow();
  }
}
