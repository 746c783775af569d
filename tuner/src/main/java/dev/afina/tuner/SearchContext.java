package dev.afina.tuner;

import dev.afina.exec.Progress;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.recipe.RecipeText;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.workload.Service;
import dev.afina.tuner.history.History;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a search works with.
 *
 * @param base the winners of the earlier stages, on top of which candidates are applied
 * @param baseSpeedup what they were confirmed to gain together
 * @param remarks takes what the search has to say of places in the source
 * @param history that of the machine on which the trials run
 */
public record SearchContext(
    BuildContext build,
    Program program,
    Configuration base,
    double baseSpeedup,
    Evaluator evaluator,
    OutputVerifier verifier,
    BudgetPlanner planner,
    History history,
    Consumer<Remark> remarks) {
  public Progress progress() {
    return build.progress();
  }

  /** That of the original. It is {@link Profile#NONE} for a program that Afina does not compile. */
  public Profile profile() {
    return verifier.originals().profile();
  }

  public Runner runner() {
    return evaluator.runner();
  }

  /** What a trial of the base takes. The original runs for this, unless it has been profiled. */
  public double baseSeconds() throws IOException {
    return verifier.baseSeconds();
  }

  /**
   * What a search compares its trials' scores with. It is {@link #baseSeconds}, but for a server.
   */
  public double baseScore() throws IOException {
    return verifier.baseScore();
  }

  /**
   * The figure that a search minimizes. A server that starts sooner must not pay for that under its
   * load.
   */
  public double scoreOf(Outcome trial) throws IOException {
    Optional<Service.Goal> goal = program.workload().serviceGoal();
    if (goal.isPresent() && trial.ranOutOfTime()) {
      return baseScore() * trial.seconds() / baseSeconds();
    }
    return goal.equals(Optional.of(Service.Goal.STARTUP))
        ? trial.score() * Math.max(1, trial.loadScore() / verifier.original().loadScore())
        : trial.score();
  }

  /**
   * The winner of the project's recipe for the processor of the trials, which a search starts from.
   */
  public Optional<Recipe.Winner> recipe() throws IOException {
    Optional<Path> file = Recipe.in(program.workload().root(), build.environment());
    return file.isEmpty()
        ? Optional.empty()
        : Optional.of(RecipeText.read(file.get()).winnerFor(runner().host().processor()));
  }
}
