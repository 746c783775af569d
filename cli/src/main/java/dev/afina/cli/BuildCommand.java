package dev.afina.cli;

import dev.afina.build.InPlaceBuild;
import dev.afina.cli.report.Report;
import dev.afina.cli.terminal.Severity;
import dev.afina.exec.BadInput;
import dev.afina.exec.Host;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.layout.tune.StoredLayout;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.Conflict;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.BuildFile;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.out.RunScript;
import dev.afina.tuner.out.WholeProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "build",
    description = {
      "Build your program in place with all that `afina tune` found.",
      "It runs your own build line, with the tuned sources, compilers, flags and layout. No source"
          + " file changes. Start the program through afina-out/run for the winner's environment.",
      "Without a winner that fits the sources, it follows afina.recipe."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina build && afina-out/run ./solver input.nml")
final class BuildCommand implements Action {
  @Mixin private OutOption out = new OutOption();
  @Mixin private SandboxOption sandbox = new SandboxOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    Optional<Path> recipe = Recipe.in(invocation.project(), invocation.environment());
    if (recipe.isPresent() && !hasFittingWinner(invocation)) {
      new RecipeBuild(invocation, recipe.get()).run(out.findOrName(invocation), sandbox);
      return ExitStatus.DONE;
    }
    return buildWinner(invocation);
  }

  private boolean hasFittingWinner(Invocation invocation) throws IOException {
    Optional<Path> found = out.find(invocation);
    if (found.isEmpty()) {
      return false;
    }
    try (OutFolder folder = OutFolder.lockForReading(found.get())) {
      String here = Host.current().processor();
      return folder.changedInputs().isEmpty()
          && BuildFile.read(folder)
              .filter(winner -> winner.processor() == null || winner.processor().equals(here))
              .isPresent();
    }
  }

  private ExitStatus buildWinner(Invocation invocation) throws IOException, InterruptedException {
    try (OutFolder folder = OutFolder.lockForReading(out.require(invocation))) {
      Optional<BuildFile> stored = BuildFile.read(folder);
      if (stored.isEmpty()) {
        return refuse(
            invocation,
            invocation.shown(folder.folder()) + " holds no winner to build; run `afina tune`",
            "no-winner");
      }
      BuildFile winner = stored.get();
      List<Path> changed = folder.markIfStale();
      if (!changed.isEmpty()) {
        Report.update(folder);
        changed.forEach(file -> reportStale(file, invocation));
        return ExitStatus.REFUSED;
      }
      String here = Host.current().processor();
      if (winner.processor() != null && !winner.processor().equals(here)) {
        return refuse(
            invocation,
            ("the winner was tuned with -march=native on %s, and this is %s; build it there, or"
                    + " tune again here")
                .formatted(winner.processor(), here),
            "other-processor");
      }
      if (Files.isWritable(folder.folder())) {
        RunScript.storeIfMissing(folder, winner);
      }
      OutOption.showWarnings(folder, invocation);
      ObservedBuild observed = winner.build();
      if (observed == null) {
        invocation.terminal().result("This winner needs no build.");
      } else {
        build(folder, winner, observed, invocation);
      }
      if (winner.settings().changesEnvironment() || !winner.options().isEmpty()) {
        String script = Shell.path(invocation.shown(folder.pathOf(RunScript.NAME)));
        invocation
            .terminal()
            .result("Run: " + script + (winner.options().isEmpty() ? " COMMAND..." : " java ..."));
      }
      return ExitStatus.DONE;
    }
  }

  private static void build(
      OutFolder folder, BuildFile winner, ObservedBuild observed, Invocation invocation)
      throws IOException, InterruptedException {
    Path root = folder.rootOf(winner);
    for (String source : observed.compiled()) {
      if (!Files.exists(root.resolve(source))) {
        throw new BadInput(
            "missing-file",
            "there is no %s; the out folder must keep its place in the project"
                .formatted(root.resolve(source)));
      }
    }
    Configuration configuration =
        Configuration.ORIGINAL
            .withCompile(winner.settings().compileFrom(folder))
            .withSources(
                folder.changes().map(ChangeSet::changes).orElse(List.of()).stream()
                    .collect(Collectors.toMap(FileChange::file, FileChange::after)));
    Optional<WholeProgram> whole = WholeProgram.read(folder);
    try (Supervisor supervisor = invocation.supervisor()) {
      InPlaceBuild build =
          new InPlaceBuild(
              supervisor,
              invocation.environment(),
              root,
              withPresentLine(observed, root, invocation),
              folder.requireIntact(OutFolder.HUGE_PAGES),
              List.of(),
              note -> invocation.terminal().remark("afina: " + note));
      if (whole.isEmpty()) {
        build.run(configuration);
      } else if (!build.runWhole(
          configuration.withOriginalSources().withSources(whole.get().texts(folder, root)),
          whole.get().flags(),
          configuration.withCompile(CompilerSettings.USERS))) {
        invocation.terminal().result("Built with the patch alone.");
        return;
      }
      String program = winner.laidOut();
      if (program != null
          && !StoredLayout.install(
              folder, root.resolve(program), supervisor, invocation.environment())) {
        invocation
            .terminal()
            .remark(
                "afina: %s differs from the one that was tuned, so it was laid out again"
                    .formatted(program));
      }
    }
    boolean isOne = observed.programs().size() == 1;
    invocation
        .terminal()
        .result(
            isOne
                ? "Built %s with the winner."
                    .formatted(invocation.shown(root.resolve(observed.programs().getFirst())))
                : "Built with the winner.");
    if (observed.ofProject() && whole.isPresent()) {
      invocation
          .terminal()
          .result(
              "Its objects suit only this very program, so a build without Afina makes them"
                  + " again.");
    } else if (observed.ofProject() && winner.settings().makesForeignObjects()) {
      invocation
          .terminal()
          .result(
              "Its objects are from LTO or from another compiler. Before you build without Afina,"
                  + " clean them away, as with `make clean`.");
    }
  }

  /** The user may have edited the line in afina.toml since. */
  private static ObservedBuild withPresentLine(
      ObservedBuild observed, Path root, Invocation invocation) throws IOException {
    if (!observed.ofProject() || !Files.exists(root.resolve(ProjectFile.NAME))) {
      return observed;
    }
    String line = ProjectFile.find(root).build();
    if (line.isEmpty() || line.equals(observed.line())) {
      return observed;
    }
    invocation
        .terminal()
        .report(
            Severity.WARNING,
            "the winner was verified with another build line: " + observed.line(),
            "other-build-line");
    return observed.withLine(line);
  }

  private static void reportStale(Path file, Invocation invocation) {
    invocation
        .terminal()
        .report(
            invocation.shown(file) + ":1:1",
            Severity.ERROR,
            Conflict.Kind.STALE.message() + "; tune again",
            Conflict.Kind.STALE.id());
  }

  private static ExitStatus refuse(Invocation invocation, String message, String id) {
    invocation.terminal().report(Severity.ERROR, message, id);
    return ExitStatus.REFUSED;
  }
}
