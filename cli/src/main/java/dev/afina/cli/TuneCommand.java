package dev.afina.cli;

import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.core.BadInput;
import dev.afina.core.change.ChangeFolder;
import dev.afina.core.process.Shell;
import dev.afina.core.result.Result;
import dev.afina.core.result.Verdict;
import dev.afina.core.workload.ProjectFile;
import dev.afina.source.build.FileSet;
import dev.afina.source.tune.TuneRequest;
import dev.afina.source.tune.Tuner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
  @Parameters(hidden = true)
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to leave the result (default: afina-out).")
  private @Nullable Path out;

  @Mixin private WorkloadOptions workload = new WorkloadOptions();

  @Option(
      names = "--reassociate",
      description =
          "Let real sums and products change their order; results are then checked within a"
              + " tolerance.")
  private boolean reassociate;

  @Option(
      names = "--on",
      paramLabel = "PLACE",
      description = "Where trials run; only `local` so far.")
  private String place = "local";

  @Option(names = "-I", paramLabel = "DIR", description = "Look for included files here too.")
  private List<String> includeFolders = new ArrayList<>();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  private List<String> macros = new ArrayList<>();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    requireLocal();
    TuneRequest request =
        workload.request(target(invocation.directory()), Optional.ofNullable(out), invocation);
    Result result;
    try (TerminalProgress progress = invocation.terminal().progress()) {
      result = new Tuner(progress).tune(reassociate ? request.reassociating() : request);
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

  private TuneRequest.Target target(Path directory) throws IOException {
    List<String> compileOptions =
        Stream.concat(includeFolders.stream().map("-I"::concat), macros.stream().map("-D"::concat))
            .toList();
    FileSet files = workload.fileSet(directory, words, compileOptions);
    if (!files.files().isEmpty()) {
      return new TuneRequest.OfFiles(files);
    }
    if (!files.arguments().isEmpty()) {
      throw new BadInput(
          "not-available",
          "this version of Afina cannot tune a program that is already built; name its C or Fortran"
              + " files before the --, or describe it in afina.toml");
    }
    workload.requireNoFlags(files);
    return new TuneRequest.OfProject(ProjectFile.find(directory));
  }
}
