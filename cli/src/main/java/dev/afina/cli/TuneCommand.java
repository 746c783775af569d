package dev.afina.cli;

import static java.util.Objects.requireNonNull;

import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.core.BadInput;
import dev.afina.core.change.ChangeFolder;
import dev.afina.core.process.Shell;
import dev.afina.core.result.Result;
import dev.afina.core.result.Verdict;
import dev.afina.core.workload.Project;
import dev.afina.core.workload.ProjectFile;
import dev.afina.source.build.FileSet;
import dev.afina.source.tune.TuneRequest;
import dev.afina.source.tune.Tuner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "tune",
    customSynopsis = {"afina tune [OPTIONS] FILE... [-- ARGS]", "       afina tune [OPTIONS]"},
    description = {
      "Make a C or Fortran program faster, with the same results.",
      "FILEs are built with $CC or $FC and $CFLAGS or $FFLAGS (default: -O3 -march=native"
          + " -fopenmp), and run with ARGS. Without FILEs, afina.toml describes the project. Your"
          + " files do not change until `afina apply`."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina tune --budget 60s main.f90 solver.f90 -- input.nml")
final class TuneCommand implements Action {
  private static final Path DEFAULT_OUT = Path.of("afina-out");

  @Spec private @Nullable CommandSpec spec;

  @Parameters(hidden = true)
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to leave the result (default: afina-out).")
  private @Nullable Path out;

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

  @Option(
      names = "--on",
      paramLabel = "PLACE",
      description = "Where trials run; only `local` so far.")
  private String place = "local";

  @Option(names = "-I", paramLabel = "DIR", description = "Look for included files here too.")
  private List<String> includeFolders = new ArrayList<>();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  private List<String> macros = new ArrayList<>();

  @Option(names = "-L", paramLabel = "DIR", description = "Look for libraries here too.")
  private List<String> libraryFolders = new ArrayList<>();

  @Option(names = "-l", paramLabel = "NAME", description = "Link this library.")
  private List<String> libraries = new ArrayList<>();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    requireLocal();
    TuneRequest request = request(invocation);
    Result result;
    try (TerminalProgress progress = invocation.terminal().progress()) {
      result = new Tuner(progress).tune(request);
    }
    String apply = "afina apply" + (out == null ? "" : " --out " + Shell.quoted(out.toString()));
    String patch = invocation.shown(new ChangeFolder(request.out()).patch()).toString();
    new TuneSummary(result, apply, patch, request.target() instanceof TuneRequest.OfProject)
        .lines()
        .forEach(invocation.terminal()::result);
    return result.verdict() == Verdict.FASTER ? ExitStatus.DONE : ExitStatus.REFUSED;
  }

  private void requireLocal() {
    if (place.equals("slurm")) {
      throw new BadInput(
          "not-available", "this version of Afina cannot run trials on Slurm; leave out --on");
    }
    if (!place.equals("local")) {
      throw new BadInput("usage", "--on takes `local` or `slurm`, not `" + place + "`");
    }
  }

  private TuneRequest request(Invocation invocation) throws IOException {
    if (threads != null && (threads < 1 || threads > Short.MAX_VALUE)) {
      throw new BadInput("usage", "--threads must be from 1 to " + Short.MAX_VALUE);
    }
    Path directory = invocation.directory();
    TuneRequest.Target target = target(directory);
    Path home =
        target instanceof TuneRequest.OfProject(Project project) ? project.root() : directory;
    return new TuneRequest(
        target,
        directory,
        (out == null ? home.resolve(DEFAULT_OUT) : directory.resolve(out)).normalize(),
        Optional.ofNullable(budget),
        threads == null ? OptionalInt.empty() : OptionalInt.of(threads),
        invocation.environment());
  }

  private TuneRequest.Target target(Path directory) throws IOException {
    List<String> arguments = afterDoubleDash();
    List<Path> files = words.stream().limit(words.size() - arguments.size()).map(Path::of).toList();
    List<String> compileOptions =
        Stream.concat(prefixed("-I", includeFolders), prefixed("-D", macros)).toList();
    List<String> linkOptions =
        Stream.concat(prefixed("-L", libraryFolders), prefixed("-l", libraries)).toList();
    if (!files.isEmpty()) {
      return new TuneRequest.OfFiles(
          new FileSet(directory, files, compileOptions, linkOptions, arguments));
    }
    if (!arguments.isEmpty()) {
      throw new BadInput(
          "not-available",
          "this version of Afina cannot tune a program that is already built; name its C or Fortran"
              + " files before the --, or describe it in afina.toml");
    }
    if (!compileOptions.isEmpty() || !linkOptions.isEmpty()) {
      throw new BadInput(
          "usage", "-I, -D, -L and -l go with FILEs; a project's own build chooses its flags");
    }
    return new TuneRequest.OfProject(ProjectFile.find(directory));
  }

  /** picocli drops the {@code --}, and gives the words on both sides of it as one list. */
  private List<String> afterDoubleDash() {
    List<String> typed = requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    return typed.stream().dropWhile(word -> !word.equals("--")).skip(1).toList();
  }

  private static Stream<String> prefixed(String option, List<String> values) {
    return values.stream().map(value -> option + value);
  }
}
