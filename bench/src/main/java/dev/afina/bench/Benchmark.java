package dev.afina.bench;

import static dev.afina.bench.RunDirectory.ROOT;

import dev.afina.bench.Table.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command behind {@code bench/run}, which starts it in the root of the checkout. */
@Command(
    name = "bench/run",
    description = "Prints Markdown tables of Afina beside gcc, Graphite, Polly and OpenBLAS.",
    subcommands = {
      ApplicationBenchmark.class,
      JamBenchmark.class,
      JavaBenchmark.class,
      AgentBenchmark.class,
      SpeculationBenchmark.class,
      LibraryBenchmark.class,
      ServiceBenchmark.class,
      ScaleBenchmark.class,
      LayoutBenchmark.class,
      DriftBenchmark.class
    },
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

  @Option(
      names = "--parts",
      paramLabel = "PART",
      split = ",",
      description = "The tables to measure.")
  private List<Part> parts = List.of(Part.values());

  @Option(
      names = "--reuse",
      paramLabel = "DIR",
      description =
          "Take the tuned copies that an earlier run left in DIR, and tune only the rest.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  private @Nullable Path earlier;

  @Option(
      names = "--patience",
      paramLabel = "SECONDS",
      description = "How long gcc's build may run at the large size, once it has lost.")
  private int patience = 5;

  @Option(
      names = "--help",
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    CommandLine command = new CommandLine(new Benchmark());
    command.setCaseInsensitiveEnumValuesAllowed(true);
    command.setExecutionExceptionHandler((failure, _, _) -> {
      if (!(failure instanceof BenchmarkException)) {
        throw failure;
      }
      System.err.println("bench/run: error: " + failure.getMessage());
      return ExitCode.USAGE;
    });
    System.exit(command.execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {

    List<Program> programs = Program.named(names, ROOT.resolve("bench/programs"));
    if (earlier != null && !Files.isDirectory(earlier)) {
      throw new BenchmarkException(earlier + " is not the folder of an earlier run");
    }
    RunDirectory directory = RunDirectory.create(runs);

    Prerequisites.check(programs, directory);

    Set<Part> chosen = EnumSet.copyOf(parts);
    ProgramBenchmark benchmark =
        new ProgramBenchmark(
            chosen,
            runs,
            Duration.ofSeconds(patience),
            Arguments.read(ROOT.resolve("bench/arguments.txt")),
            new Tuner(budget, Optional.ofNullable(earlier)),
            OpenBlas.build(ROOT.resolve("bench/peers/blas.c"), directory));
    List<Program> covered = programs.stream().filter(benchmark::covers).toList();
    List<Table> tables = chosen.stream().map(Part::table).toList();
    List<Result> results = new ArrayList<>();
    for (Program program : covered) {
      System.err.printf("[%d/%d] %s%n", results.size() + 1, covered.size(), program.fileName());
      RunDirectory own = directory.subdirectory(program.fileName());
      Result result = benchmark.of(program, own);
      results.add(result);
      // A run that is cut off still leaves its figures.
      tables.forEach(table -> System.err.print(Table.lines(table.rows(result))));
      Files.writeString(directory.folder().resolve("results.md"), markdown(tables, results));
    }
    System.out.print(markdown(tables, results));
    return results.stream().allMatch(Result::afinaSucceeded) ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static String markdown(List<Table> tables, List<Result> results) {
    return tables.stream()
        .map(table -> table.markdown(results))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining("\n"));
  }
}
