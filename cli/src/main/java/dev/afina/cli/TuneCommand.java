package dev.afina.cli;

import dev.afina.build.FileSet;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Shell;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.jit.jvm.ArgsFolder;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.tune.JvmRequest;
import dev.afina.jit.tune.JvmResult;
import dev.afina.jit.tune.JvmTuner;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.tune.LayoutResult;
import dev.afina.layout.tune.LayoutTuner;
import dev.afina.loops.search.TuneRequest;
import dev.afina.loops.search.Tuner;
import dev.afina.loops.venue.Cluster;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.result.Result;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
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
    customSynopsis = {
      "afina tune [OPTIONS] FILE... [-- ARGS]",
      "       afina tune [OPTIONS]",
      "       afina tune [OPTIONS] -- java ARGS",
      "       afina tune [OPTIONS] -- ./PROGRAM ARGS"
    },
    description = {
      "Make a C, Fortran, Java or linked program faster, with the same results.",
      "FILEs are built with $CC or $FC and $CFLAGS or $FFLAGS (default: -O3 -march=native"
          + " -fopenmp), and run with ARGS. Without FILEs, afina.toml describes the project. Your"
          + " files do not change until `afina apply`.",
      "A java command runs in place, many times, and the result is a jvm.args to run it with. So"
          + " does a program that was linked with -Wl,--emit-relocs, and the result is a copy with"
          + " its code in another order."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  afina tune --budget 60s main.f90 solver.f90 -- input.nml",
      "  afina tune --budget 5m -- java -jar app.jar input.txt"
    })
final class TuneCommand implements Action {
  /** Where trials run. */
  enum Place {
    LOCAL,
    SLURM
  }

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
      description =
          "Where trials run: local (the default), or slurm, with the [slurm] table of afina.toml.")
  private Place place = Place.LOCAL;

  @Option(names = "-I", paramLabel = "DIR", description = "Look for included files here too.")
  private List<String> includeFolders = new ArrayList<>();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  private List<String> macros = new ArrayList<>();

  @Mixin private IgnoreOption ignore = new IgnoreOption();
  @Mixin private ModelOption model = new ModelOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Ledger ledger = new Ledger(invocation, workload.typed());
    List<String> compileOptions =
        Stream.concat(includeFolders.stream().map("-I"::concat), macros.stream().map("-D"::concat))
            .toList();
    FileSet files = workload.fileSet(invocation.directory(), words, compileOptions);
    Verdict verdict;
    if (!files.files().isEmpty() || files.arguments().isEmpty()) {
      verdict = tuneSource(files, invocation, ledger);
    } else if (JavaCommand.startsJava(files.arguments())) {
      verdict = tuneJvm(files, invocation, ledger);
    } else {
      verdict = tuneLayout(files, invocation, ledger);
    }
    return verdict == Verdict.FASTER ? ExitStatus.DONE : ExitStatus.REFUSED;
  }

  private Verdict tuneJvm(FileSet files, Invocation invocation, Ledger ledger) throws IOException {
    workload.requireNoFlags(files);
    requireLocal("a command after --");
    if (reassociate) {
      throw new BadInput(
          "usage", "--reassociate is for C and Fortran; Java fixes the order of sums");
    }
    JvmRequest request =
        workload.request(
            new JavaCommand(files.arguments(), ignore.inPlace(invocation)),
            Optional.ofNullable(out),
            model.read(invocation),
            invocation);
    try (OutFolder folder = OutFolder.lock(request.out())) {
      JvmResult result;
      try (TerminalProgress progress = ledger.progress()) {
        result = new JvmTuner(progress).tune(request, folder);
      }
      String args = "@" + invocation.shown(new ArgsFolder(request.out()).args());
      ledger.conclude(new JvmSummary(result, args));
      ledger.publish(folder, result, result.machine());
      return result.verdict();
    }
  }

  private Verdict tuneLayout(FileSet files, Invocation invocation, Ledger ledger)
      throws IOException {
    workload.requireNoFlags(files);
    requireLocal("a command after --");
    if (reassociate || model.isNamed()) {
      throw new BadInput("usage", "--reassociate and --model do not apply to a linked program");
    }
    NativeCommand command = new NativeCommand(files.arguments(), ignore.inPlace(invocation));
    try (TerminalProgress progress = ledger.progress()) {
      LayoutTuner tuner = workload.tuner(command, Optional.ofNullable(out), invocation, progress);
      try (OutFolder folder = OutFolder.lock(tuner.out())) {
        LayoutResult result = tuner.tune(folder);
        ledger.conclude(new LayoutSummary(result, invocation.shown(tuner.binary()).toString()));
        ledger.publish(folder, result, result.machine());
        return result.verdict();
      }
    }
  }

  private Verdict tuneSource(FileSet files, Invocation invocation, Ledger ledger)
      throws IOException {
    if (ignore.isGiven()) {
      throw new BadInput(
          "usage", "--ignore goes with a command after --; a project has `ignore` in afina.toml");
    }
    if (model.isNamed()) {
      throw new BadInput("usage", "--model goes with a java command, after --");
    }
    TuneRequest request =
        workload.request(
            target(files, invocation.directory()), Optional.ofNullable(out), invocation);
    if (reassociate) {
      request = request.reassociating();
    }
    if (place == Place.SLURM) {
      request =
          request.on(
              new Cluster(ProjectFile.slurm(invocation.directory()), Installation.launcher()));
    }
    try (OutFolder folder = OutFolder.lock(request.out())) {
      if (request.target() instanceof TuneRequest.OfProject(Project project)
          && project.program().isPresent()) {
        requireLocal("a project's `program`");
        ProjectLayout layout =
            ProjectLayout.startingNow(
                request, project, project.program().get(), invocation, ledger);
        return layout.run(
            project.sources().isEmpty()
                ? Optional.empty()
                : Optional.of(tuneLoops(layout.forLoops(), invocation, ledger, folder)),
            folder);
      }
      Result result = tuneLoops(request, invocation, ledger, folder);
      ledger.publish(folder, result, result.setting().machine());
      return result.verdict();
    }
  }

  private Result tuneLoops(
      TuneRequest request, Invocation invocation, Ledger ledger, OutFolder folder)
      throws IOException {
    Result result;
    try (TerminalProgress progress = ledger.progress()) {
      result = new Tuner(progress).tune(request, folder);
    }
    String apply = "afina apply" + (out == null ? "" : " --out " + Shell.quoted(out.toString()));
    String patch = invocation.shown(folder.pathOf(OutFolder.PATCH)).toString();
    String build = result.setting().build();
    if (request.target() instanceof TuneRequest.OfProject(Project project)
        && !Files.isSameFile(project.root(), invocation.directory())) {
      build = "cd " + Shell.quoted(project.root().toString()) + " && " + build;
    }
    ledger.conclude(
        new TuneSummary(
            result, apply, patch, build, request.target() instanceof TuneRequest.OfProject));
    return result;
  }

  private void requireLocal(String subject) {
    if (place == Place.SLURM) {
      throw new BadInput(
          "usage",
          "--on slurm tunes the loops of C and Fortran; for "
              + subject
              + ", run Afina itself on a node: srun --exclusive afina tune ...");
    }
  }

  private TuneRequest.Target target(FileSet files, Path directory) throws IOException {
    if (!files.files().isEmpty()) {
      return new TuneRequest.OfFiles(files);
    }
    workload.requireNoFlags(files);
    return new TuneRequest.OfProject(ProjectFile.find(directory));
  }
}
