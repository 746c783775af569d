package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run}, which starts it in the root of the checkout. */
@Command(
    name = "bench/run",
    description = "Prints a Markdown table of Afina beside gcc, Graphite, Polly and OpenBLAS.",
    subcommands = JamBenchmark.class,
    showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
  @Parameters(
      paramLabel = "NAME",
      description = "Programs in bench/programs, such as lu or lu.f. Without any, all of them.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  private List<String> names = List.of();

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each build.")
  private int runs = 3;

  @Option(names = "--budget", paramLabel = "TIME", description = "Afina's time for each program.")
  private String budget = "60s";

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    CommandLine command = new CommandLine(new Benchmark());
    command.setExecutionExceptionHandler((failure, _, _) -> {
      if (!(failure instanceof Failure)) {
        throw failure;
      }
      System.err.println("bench/run: error: " + failure.getMessage());
      return ExitCode.USAGE;
    });
    System.exit(command.execute(arguments));
  }

  /** Makes the folder for one run of a benchmark. */
  static Workbench start(Path root, int runs) throws IOException, Failure {
    if (runs < 1) {
      throw new Failure("--runs must be at least 1");
    }
    Path scratch = Files.createTempDirectory(root.resolve("bench/target"), "run-");
    System.err.println("Builds and logs are kept in " + scratch);
    return new Workbench(scratch);
  }

  @Override
  public Integer call() throws IOException, InterruptedException, Failure {
    Path root = Path.of("").toAbsolutePath();
    List<Program> programs = Program.named(names, root.resolve("bench/programs"));
    Workbench workbench = start(root, runs);
    Path scratch = workbench.folder();
    Prerequisites.check(programs, workbench);

    Builder builder = new Builder(root.resolve("afina"), budget);
    OpenBlas openBlas = OpenBlas.build(root.resolve("bench/peers/dgemm.c"), workbench);
    List<Result> results = new ArrayList<>();
    for (Program program : programs) {
      System.err.printf("[%d/%d] %s%n", results.size() + 1, programs.size(), program.fileName());
      Workbench own = new Workbench(Files.createDirectory(scratch.resolve(program.name())));
      results.add(new Race(program, builder, openBlas, own).run(runs));
    }
    System.out.print(new Table(results).markdown());
    return results.stream().allMatch(Result::afinaSucceeded) ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
