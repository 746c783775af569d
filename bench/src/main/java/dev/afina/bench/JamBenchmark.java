package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The command behind {@code bench/run unroll-and-jam}. */
@Command(
    name = "unroll-and-jam",
    description = "Compares the refactoring with gcc's own unroll-and-jam, in time and in loads.",
    showDefaultValues = true)
final class JamBenchmark implements Callable<Integer> {
  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each build.")
  private int runs = 5;

  @Option(names = "--budget", paramLabel = "TIME", description = "The time for --factor auto.")
  private String budget = "45s";

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  @Override
  public Integer call() throws IOException, InterruptedException, BenchmarkException {
    Path root = Path.of("").toAbsolutePath();
    RunDirectory scratch = Benchmark.start(root, runs);
    Prerequisites.requireTools(scratch, "gfortran", "valgrind");
    for (JamProgram program : JamProgram.values()) {
      String name = program.fileName();
      System.err.println(name);
      Path folder = Files.createDirectory(scratch.folder().resolve(name.replace(".f90", "")));
      Files.copy(root.resolve("examples/unroll-and-jam").resolve(name), folder.resolve(name));
      JamRace race = new JamRace(program, root.resolve("afina"), budget, new RunDirectory(folder));
      System.out.println(race.run(runs).markdown());
    }
    return ExitCode.OK;
  }
}
