package dev.afina.cli;

import static java.util.Objects.requireNonNull;

import dev.afina.build.FileSet;
import dev.afina.build.Target;
import dev.afina.exec.BadInput;
import dev.afina.exec.cluster.Cluster;
import dev.afina.exec.process.Shell;
import dev.afina.exec.workload.Project;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of the commands that build and run the user's program. */
final class WorkloadOptions {
  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec spec;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = BudgetConverter.class,
      description =
          "How long it all may take: 90s, 10m, 2h (default: 2 minutes, or more for long runs and"
              + " builds).")
  private @Nullable Duration budget;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to tune for (default: one for each core).")
  private @Nullable Integer threads;

  @Option(names = "-L", paramLabel = "DIR", description = "Look for libraries here too.")
  private List<String> libraryFolders = new ArrayList<>();

  @Option(names = "-l", paramLabel = "NAME", description = "Link this library.")
  private List<String> libraries = new ArrayList<>();

  @Mixin private TrialOptions trials = new TrialOptions();

  boolean anyGiven() {
    return trials.anyGiven()
        || budget != null
        || threads != null
        || !libraryFolders.isEmpty()
        || !libraries.isEmpty();
  }

  /** The program that {@code words} name: its files, and after a {@code --} its arguments. */
  FileSet fileSet(Path directory, List<String> words, List<String> compileOptions) {
    int fileCount = Math.max(0, words.size() - countAfterDoubleDash(requireNonNull(spec)));
    return new FileSet(
        directory,
        words.stream().limit(fileCount).map(Path::of).toList(),
        compileOptions,
        Stream.concat(
                libraryFolders.stream().map("-L"::concat), libraries.stream().map("-l"::concat))
            .toList(),
        words.subList(fileCount, words.size()));
  }

  /** picocli drops the {@code --}, and gives the words on both sides of it as one list. */
  static int countAfterDoubleDash(CommandSpec command) {
    return (int)
        argumentsOf(command).stream().dropWhile(word -> !word.equals("--")).skip(1).count();
  }

  /** The whole command line. */
  String typed() {
    return "afina " + Shell.line(argumentsOf(requireNonNull(spec)));
  }

  private static List<String> argumentsOf(CommandSpec command) {
    return command.root().commandLine().getParseResult().originalArgs();
  }

  /** For a project or a JVM, which would never see the flags that were given for {@code files}. */
  void requireNoFlags(FileSet files) {
    if (!files.compileOptions().isEmpty() || !files.linkOptions().isEmpty()) {
      throw new BadInput(
          "usage", "-I, -D, -L and -l go with FILEs; a project's own build chooses its flags");
    }
  }

  int status() {
    return trials.status();
  }

  /** For a command that is none of Afina's to build. */
  void requireNoThreads() {
    if (threads != null) {
      throw new BadInput(
          "usage", "a command after -- chooses its own threads; leave out --threads");
    }
  }

  /** The command line comes before the {@code project}. */
  private OptionalInt threads(Optional<Project> project) {
    if (threads != null && (threads < 1 || threads > Short.MAX_VALUE)) {
      throw new BadInput("usage", "--threads must be from 1 to " + Short.MAX_VALUE);
    }
    return threads != null
        ? OptionalInt.of(threads)
        : project.map(Project::threads).orElse(OptionalInt.empty());
  }

  TuningSetup setup(
      Target target,
      Optional<Project> project,
      Path out,
      boolean exact,
      Optional<Cluster> cluster,
      Invocation invocation) {
    return new TuningSetup(
        invocation,
        target,
        out,
        Optional.ofNullable(budget),
        trials.sandbox(),
        exact,
        threads(project),
        cluster);
  }
}
