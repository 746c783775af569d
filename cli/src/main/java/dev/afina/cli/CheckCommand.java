package dev.afina.cli;

import dev.afina.build.RecipeSettings;
import dev.afina.build.SourceProgram;
import dev.afina.build.Target;
import dev.afina.cli.listing.SarifLog;
import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.recipe.RecipeText;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Project;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.loops.recipe.ProgramSteps;
import dev.afina.loops.recipe.StaleStep;
import dev.afina.loops.recipe.StepPlan;
import dev.afina.tuner.ResultCheck;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = {
      "Tell whether afina.recipe still applies, with the same results.",
      "It builds the project afresh in a sandbox, with and without the recipe, compares what the"
          + " runs of afina.toml print and write, and lists each step that no longer holds. It"
          + " times nothing, so it suits CI."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina check --sarif > afina.sarif")
final class CheckCommand implements Action {
  private static final String DIFFERENT = "other-results";
  private static final String UNFIT = "unfit-settings";

  /** For a recipe whose steps reorder sums. */
  private static final Tolerance REASSOCIATED = new Tolerance(1e-6);

  @Option(names = "--sarif", description = "Print the findings as a SARIF 2.1.0 log.")
  private boolean sarif;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = BudgetConverter.class,
      description = "How long it all may take (default: 2h).")
  private Duration budget = Duration.ofHours(2);

  @Mixin private TrialOptions trials = new TrialOptions();

  private final List<Reason> findings = new ArrayList<>();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Project project = ProjectFile.find(invocation.directory(), trials.status());
    Path file = project.root().resolve(Recipe.NAME);
    if (!Files.exists(file)) {
      throw new BadInput(
          "no-recipe",
          "there is no " + file + "; run `afina tune`, and then `afina apply --recipe`");
    }
    Recipe recipe = RecipeText.read(file);
    try (TerminalProgress progress = invocation.terminal().progress();
        Supervisor supervisor = invocation.supervisor()) {
      progress.step("building without the recipe");
      check(
          recipe,
          project,
          trials
              .sandbox()
              .context(
                  invocation,
                  supervisor,
                  Budget.unannounced(budget),
                  progress,
                  project.root().resolve(OutFolder.USUAL)));
    }
    SarifLog log = new SarifLog(project.root());
    for (Reason finding : findings) {
      boolean isError = finding.id().equals(DIFFERENT);

      log.addResult(
          finding,
          isError ? "error" : "warning",
          isError ? "The recipe changes the results" : "A part of the recipe that no longer holds");
      invocation
          .terminal()
          .report(
              LaunchCommand.shown(finding.origin(), project.root(), invocation),
              isError ? Severity.ERROR : Severity.WARNING,
              finding.message(),
              finding.id());
    }
    int steps = recipe.winners().stream().mapToInt(winner -> winner.steps().size()).sum();
    invocation.terminal().result(sarif ? log.text() : summary(steps));
    return findings.isEmpty() ? ExitStatus.DONE : ExitStatus.REFUSED;
  }

  private String summary(int steps) {
    long stale = findings.stream().filter(finding -> finding.id().equals(StaleStep.ID)).count();
    return "Steps that hold: %d of %d. %s%s"
        .formatted(
            steps - stale,
            steps,
            findings.stream().anyMatch(finding -> finding.id().equals(DIFFERENT))
                ? "The results differ."
                : "The results are the same.",
            findings.isEmpty() ? "" : " Next: `afina tune`, and then `afina apply --recipe`.");
  }

  private void check(Recipe recipe, Project project, BuildContext context) throws IOException {
    if (!(new Target.OfProject(project.root(), trials.status()).open(context)
        instanceof SourceProgram program)) {
      throw new BadInput(
          "no-build",
          "afina.toml names no `build`, so there is nothing that a recipe could change");
    }
    String processor = Recipe.processorIn(context.environment());
    Recipe.Winner own = recipe.winnerFor(processor);
    Origin head = new Origin(Recipe.NAME, 1, 1);
    Configuration settings =
        RecipeSettings.in(
            program,
            own.settings(),
            own.processor().equals(processor),
            context.environment(),
            why ->
                findings.add(
                    new Reason(
                        head, UNFIT, "the recipe's compiler settings are left out, since " + why)));
    context.progress().step("proving the steps");
    Set<Configuration> builds = new LinkedHashSet<>();
    for (Recipe.Winner winner : recipe.winners()) {
      ProgramSteps steps = ProgramSteps.follow(program, winner.steps());
      String suffix = recipe.winners().size() > 1 ? " (for " + winner.processor() + ")" : "";
      List<Recipe.Step> holding = new ArrayList<>(winner.steps());
      steps.stale().forEach(stale -> holding.remove(stale.step()));
      Stream.concat(steps.stale().stream(), ProgramSteps.lostInLaunch(program, holding).stream())
          .forEach(stale ->
              findings.add(new Reason(stale.place(), StaleStep.ID, stale.message() + suffix)));
      if (winner.equals(own)) {
        builds.addAll(
            List.of(settings.withSources(steps.texts()), settings.withSources(steps.wholeTexts())));
      }
    }
    ResultCheck check =
        new ResultCheck(
            context,
            program,
            new LocalRunner(context, program, dev.afina.exec.process.Command.NO_INPUT),
            project.threads());
    Tolerance tolerance =
        own.steps().stream().map(StepPlan::new).anyMatch(StepPlan::reassociates)
            ? REASSOCIATED
            : Tolerance.EXACT;
    for (Configuration build : builds) {
      check
          .fault(build, tolerance)
          .ifPresent(
              fault -> findings.add(new Reason(head, DIFFERENT, "with the recipe, " + fault)));
    }
  }
}
