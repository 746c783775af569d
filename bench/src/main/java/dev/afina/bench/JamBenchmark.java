package dev.afina.bench;

import static dev.afina.bench.RunDirectory.ROOT;

import java.io.IOException;
import java.nio.file.Files;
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

  @Override
  public Integer call() throws IOException, InterruptedException {

    RunDirectory scratch = RunDirectory.create(runs);
    Prerequisites.requireTools(scratch, "gfortran", "valgrind");
    for (JamProgram program : JamProgram.values()) {
      String name = program.fileName();
      System.err.println(name);
      RunDirectory directory = scratch.subdirectory(name.replace(".f90", ""));
      Files.copy(
          ROOT.resolve("examples/unroll-and-jam").resolve(name), directory.folder().resolve(name));
      System.out.println(new JamRace(program, budget, directory).run(runs).markdown());
    }
    return ExitCode.OK;
  }
}
