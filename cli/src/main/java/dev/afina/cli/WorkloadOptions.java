package dev.afina.cli;

import static java.util.Objects.requireNonNull;

import dev.afina.build.FileSet;
import dev.afina.exec.BadInput;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Shell;
import dev.afina.exec.workload.Project;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.learn.Model;
import dev.afina.jit.tune.JvmRequest;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.tune.LayoutTuner;
import dev.afina.loops.search.TuneRequest;
import dev.afina.tuner.out.OutFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
      description = "How long it all may take: 90s, 10m, 2h (default: 2 minutes, or 25 runs).")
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

  boolean anyGiven() {
    return budget != null || threads != null || !libraryFolders.isEmpty() || !libraries.isEmpty();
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

  JvmRequest request(JavaCommand command, Optional<Path> out, Model model, Invocation invocation) {
    return new JvmRequest(
        command,
        outOfCommand(out, invocation),
        Optional.ofNullable(budget),
        model,
        Installation.agent(),
        invocation.environment());
  }

  LayoutTuner tuner(
      NativeCommand command, Optional<Path> out, Invocation invocation, Progress progress) {
    return new LayoutTuner(
        command,
        outOfCommand(out, invocation),
        Optional.ofNullable(budget),
        invocation.environment(),
        progress);
  }

  private Path outOfCommand(Optional<Path> out, Invocation invocation) {
    if (threads != null) {
      throw new BadInput(
          "usage", "a command after -- chooses its own threads; leave out --threads");
    }
    return invocation.directory().resolve(out.orElse(OutFolder.USUAL)).normalize();
  }

  TuneRequest request(TuneRequest.Target target, Optional<Path> out, Invocation invocation) {
    if (threads != null && (threads < 1 || threads > Short.MAX_VALUE)) {
      throw new BadInput("usage", "--threads must be from 1 to " + Short.MAX_VALUE);
    }
    Path directory = invocation.directory();
    Path home =
        target instanceof TuneRequest.OfProject(Project project) ? project.root() : directory;
    return new TuneRequest(
        target,
        directory,
        out.map(directory::resolve).orElse(home.resolve(OutFolder.USUAL)).normalize(),
        Optional.ofNullable(budget),
        threads == null ? OptionalInt.empty() : OptionalInt.of(threads),
        invocation.environment());
  }
}
