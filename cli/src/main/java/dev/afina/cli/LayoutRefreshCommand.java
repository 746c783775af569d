package dev.afina.cli;

import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.deploy.Deployment;
import dev.afina.layout.deploy.Refresh;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "refresh",
    customSynopsis = "afina layout refresh [OPTIONS] LAUNCHER [-- ARGS]",
    description = {
      "Add a launcher's new profiles to the history, and swap in a new layout.",
      "That must print what the original does, and not be slower than the present one. It runs"
          + " several times, with ARGS or else with those of `deploy`."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina layout refresh bin/app")
final class LayoutRefreshCommand implements Action {
  @Parameters(hidden = true, arity = "1..*", paramLabel = "LAUNCHER")
  private List<String> words = new ArrayList<>();

  @Mixin private RecipeOptions recipe = new RecipeOptions();

  @Mixin private TrialOptions trials = new TrialOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    try (TerminalProgress progress = invocation.terminal().progress();
        Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history();
        Deployment deployment = Deployment.open(invocation.directory().resolve(words.getFirst()))) {
      Bolt bolt = Bolt.of(deployment.original(), supervisor, invocation.environment());
      Refresh refresh = new Refresh(deployment, bolt, history, progress);
      progress.note("%d new runs went into the history".formatted(refresh.importRuns()));
      if (refresh.profileStore().isEmpty()) {
        progress.note("there is nothing to lay out by, until a profiled run has ended");
        return ExitStatus.REFUSED;
      }
      NativeCommand check = deployment.settings().command();
      if (words.size() > 1) {
        check = invocation.check(words, check.ignored());
      }
      Optional<String> rejection =
          refresh.offer(
              recipe.build(bolt, refresh.profileStore()),
              check,
              trials.status(),
              trials.sandbox().context(invocation, supervisor, progress));
      if (rejection.isPresent()) {
        progress.note("the present binary stays, since with the new layout " + rejection.get());
        return ExitStatus.REFUSED;
      }
    }
    invocation
        .terminal()
        .result("Swapped in: %s. `afina layout restore` takes it back.".formatted(recipe.recipe()));
    return ExitStatus.DONE;
  }
}
