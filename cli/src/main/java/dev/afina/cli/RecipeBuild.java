package dev.afina.cli;

import dev.afina.build.InPlaceBuild;
import dev.afina.build.RecipeSettings;
import dev.afina.build.SourceProgram;
import dev.afina.build.Target;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.recipe.RecipeText;
import dev.afina.exec.runner.ObservedBuild;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.loops.recipe.ProgramSteps;
import dev.afina.tuner.out.BuildFile;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.out.RunScript;
import dev.afina.tuner.out.WinnerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code afina build} for a project's recipe, which each call of a compiler follows by way of
 * {@code afina launch}.
 */
record RecipeBuild(Invocation invocation, Path file) {
  /** {@code out} gets the script {@code run}. */
  void run(Path out, SandboxOption sandbox) throws IOException, InterruptedException {
    Path root = FilePaths.parent(file);
    Project project = ProjectFile.find(root);
    Recipe.Winner winner =
        RecipeText.read(file).winnerFor(Recipe.processorIn(invocation.environment()));
    if (project.build().isEmpty()) {
      throw new BadInput(
          "no-build",
          "afina.toml names no `build`, so there is nothing that a recipe could change");
    }
    try (Supervisor supervisor = invocation.supervisor()) {
      if (ProgramSteps.needWholeProgram(winner.steps())) {
        runWhole(winner, supervisor, sandbox);
      } else {
        inPlace(supervisor, ObservedBuild.of(project.build(), true), List.of()).runAfresh();
      }
    }
    try (OutFolder folder = OutFolder.lock(out, List.of())) {
      RunScript.storeIfMissing(
          folder,
          new BuildFile(
              BuildFile.FORMAT,
              "",
              null,
              WinnerSettings.of(RecipeSettings.launchOf(winner.settings())),
              List.of(),
              null,
              null));
      OutOption.showWarnings(folder, invocation);
    }
    invocation.terminal().result("Built with " + invocation.shown(file) + ".");
  }

  /** Only a build can show what the whole program is, so one in the sandbox comes first. */
  private void runWhole(Recipe.Winner winner, Supervisor supervisor, SandboxOption sandbox)
      throws IOException, InterruptedException {
    Path root = FilePaths.parent(file);
    SourceProgram program;
    ProgramSteps steps;
    try (TerminalProgress progress = invocation.terminal().progress()) {
      progress.step("building in a sandbox, since some steps need the whole program");
      program =
          (SourceProgram)
              new Target.OfProject(root, 0).open(sandbox.context(invocation, supervisor, progress));
      steps = ProgramSteps.follow(program, winner.steps());
    }
    steps.stale().forEach(stale -> LaunchCommand.report(stale, root, invocation));
    boolean _ =
        inPlace(supervisor, program.observedBuild().orElseThrow(), List.of("AFINA_STEPS_ARE_IN=1"))
            .runWhole(
                Configuration.ORIGINAL.withSources(steps.wholeTexts()),
                program.compileLines(),
                Configuration.ORIGINAL.withSources(steps.texts()));
  }

  private InPlaceBuild inPlace(Supervisor supervisor, ObservedBuild build, List<String> variables) {
    List<String> launcher = new ArrayList<>(variables);
    launcher.addAll(
        List.of(Recipe.VARIABLE + "=" + file, Installation.launcher().toString(), "launch"));
    Path root = FilePaths.parent(file);
    return new InPlaceBuild(
        supervisor,
        invocation.environment(),
        root,
        build,
        root,
        launcher,
        note -> invocation.terminal().remark("afina: " + note));
  }
}
