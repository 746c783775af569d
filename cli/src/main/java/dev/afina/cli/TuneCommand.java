package dev.afina.cli;

import dev.afina.build.FileSet;
import dev.afina.build.Target;
import dev.afina.exec.BadInput;
import dev.afina.exec.cluster.Cluster;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.exec.workload.Run;
import dev.afina.jit.jvm.ArgumentFile;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.learn.Model;
import dev.afina.layout.bolt.Executable;
import dev.afina.loops.search.LoopOptions;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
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
      "Make a C, C++, Fortran, Java or linked program faster, with the same results.",
      "FILEs are built with $CC, $CXX or $FC and their flags (default: -O3 -march=native"
          + " -fopenmp), and run with ARGS. Without FILEs, afina.toml describes the project. Your"
          + " files do not change until `afina apply`.",
      "For a java command, the result is a jvm.args to run it with. For a program that was linked"
          + " with -Wl,--emit-relocs, it is a copy with its code in another order.",
      "Every build and trial runs in a sandbox, where it cannot change your files."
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
      names = "--exact",
      description = "Keep only what prints and writes the same bytes under your own flags.")
  private boolean exact;

  @Option(
      names = "--only",
      paramLabel = "NAME",
      split = ",",
      description =
          "Search only these: loops, settings, layout, jit, speculation (default: all that apply).")
  private List<String> only = new ArrayList<>();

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
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    List<String> compileOptions =
        Stream.concat(includeFolders.stream().map("-I"::concat), macros.stream().map("-D"::concat))
            .toList();
    FileSet files = workload.fileSet(invocation.directory(), words, compileOptions);
    boolean namesFiles = !files.files().isEmpty();
    if (!namesFiles) {
      workload.requireNoFlags(files);
    }
    Optional<Project> project =
        namesFiles || !files.arguments().isEmpty()
            ? Optional.empty()
            : Optional.of(ProjectFile.find(invocation.directory()));
    checkOptions(namesFiles ? List.of() : files.arguments(), project);
    Path folder =
        (out != null
                ? invocation.directory().resolve(out)
                : project
                    .map(Project::root)
                    .orElse(invocation.directory())
                    .resolve(OutFolder.USUAL))
            .normalize();
    Target target =
        project.isPresent()
            ? new Target.OfProject(project.get().root(), workload.status())
            : namesFiles
                ? new Target.OfFiles(files, workload.status())
                : command(files.arguments(), folder, invocation);
    Optional<Cluster> cluster =
        place == Place.SLURM
            ? Optional.of(
                new Cluster(ProjectFile.slurm(invocation.directory()), Installation.launcher()))
            : Optional.empty();
    LoopOptions loops =
        new LoopOptions(
            invocation.directory(),
            !exact && (reassociate || project.filter(Project::reassociate).isPresent()));
    // A model that cannot be read is named before anything is searched.
    Optional<Model> named =
        model.isNamed() ? Optional.of(model.read(invocation)) : Optional.empty();

    TuningPublisher publisher =
        new TuningPublisher(
            workload.setup(target, project, folder, exact, cluster, invocation), workload.typed());
    return publisher.tune(
            chosen(
                Optimizations.all(
                    loops,
                    () -> named.isPresent() ? named.get() : model.read(invocation),
                    invocation.environment())))
        ? ExitStatus.DONE
        : ExitStatus.REFUSED;
  }

  /** {@code command} is empty unless that is what is tuned. */
  private void checkOptions(List<String> command, Optional<Project> project) {
    if (command.isEmpty() && ignore.isGiven()) {
      throw new BadInput(
          "usage", "--ignore goes with a command after --; a project has `ignore` in afina.toml");
    }
    if (model.isNamed()
        && !JavaCommand.startsJava(command)
        && project.filter(found -> found.runs().stream().allMatch(Run::startsJava)).isEmpty()) {
      throw new BadInput("usage", "--model goes with a java command");
    }
    if (reassociate && (exact || !command.isEmpty())) {
      throw new BadInput(
          "usage",
          exact
              ? "--reassociate changes the last bits, which --exact forbids"
              : "--reassociate is for C, C++ and Fortran sources");
    }
    if (!command.isEmpty()) {
      workload.requireNoThreads();
    }
  }

  private Target command(List<String> command, Path folder, Invocation invocation)
      throws IOException {
    Path directory = invocation.directory();
    if (!JavaCommand.startsJava(command)) {
      return new Target.OfCommand(
          directory,
          command,
          ignore.patterns(),
          workload.status(),
          Executable.find(command.getFirst(), directory, invocation.environment()));
    }
    // The winner replaces that file, so it must not lean on it.
    Predicate<String> namesArguments =
        word ->
            word.startsWith("@")
                && directory
                    .resolve(word.substring(1))
                    .normalize()
                    .equals(folder.resolve(ArgumentFile.NAME));
    return new Target.OfCommand(
        directory,
        command.stream().filter(namesArguments.negate()).toList(),
        ignore.patterns(),
        workload.status(),
        null);
  }

  private List<Optimization> chosen(List<Optimization> all) {
    List<String> names = all.stream().map(Optimization::name).toList();
    for (String name : only) {
      if (!names.contains(name)) {
        throw new BadInput(
            "usage", "`" + name + "` is no optimization; choose from " + String.join(", ", names));
      }
    }
    return all.stream().filter(each -> only.isEmpty() || only.contains(each.name())).toList();
  }
}
