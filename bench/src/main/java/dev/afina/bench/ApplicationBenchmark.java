package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run applications}. */
@Command(
    name = "applications",
    description = "Tunes each application, and times it beside LLVM, Polly, and PGO with LTO.",
    showDefaultValues = true)
final class ApplicationBenchmark implements Callable<Integer> {
  @Parameters(paramLabel = "NAME", description = "Projects in bench/applications.")
  private List<Application> named = List.of(Application.values());

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each build.")
  private int runs = 7;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Afina's time for each program. Without it, Afina's own default.",
      showDefaultValue = Visibility.NEVER)
  private @Nullable String budget;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "With more than one, all builds have OpenMP.")
  private int threads = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Application> applications = named.stream().distinct().toList();
    RunDirectory directory = RunDirectory.create(runs);
    Stream<String> compilers =
        applications.stream().flatMap(it -> it.language().compilers().stream());
    Prerequisites.requireTools(
        directory, Stream.concat(Stream.of("make"), compilers).toArray(String[]::new));

    List<String> options = budget == null ? List.of() : List.of("--budget", budget);
    List<ApplicationResult> results = new ArrayList<>();
    for (Application application : applications) {
      System.err.printf(
          "[%d/%d] %s%n", results.size() + 1, applications.size(), application.title());
      RunDirectory own = directory.subdirectory(application.title());
      ApplicationResult result = new ApplicationRace(application, own, options, threads).run(runs);
      results.add(result);
      // A run that is cut off still leaves its figures.
      System.err.print(Table.lines(List.of(ApplicationTable.row(result))));
      Files.writeString(
          directory.folder().resolve("results.md"), new ApplicationTable(results).markdown());
    }
    System.out.print(new ApplicationTable(results).markdown());
    return results.stream().allMatch(ApplicationResult::afinaSucceeded)
        ? ExitCode.OK
        : ExitCode.SOFTWARE;
  }
}
