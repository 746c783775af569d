package dev.afina.layout.tune;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.trial.Harness;
import dev.afina.exec.trial.Outcome;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Recipe;
import dev.afina.layout.bolt.Recipe.BlockOrder;
import dev.afina.layout.bolt.Recipe.FunctionOrder;
import dev.afina.layout.bolt.Recipe.Pass;
import dev.afina.layout.network.Annealing;
import dev.afina.layout.store.Merge;
import dev.afina.layout.store.MergedProfile;
import dev.afina.tuner.compare.Referee;
import dev.afina.tuner.race.Race;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.result.Milestone;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds and checks the layouts, and times them in rounds, after each of which the slowest leave.
 */
final class Heats {
  private static final double CONFIRMATION_SHARE = 0.3;
  private static final double PATIENCE = 3;
  private static final int MOST_ROUNDS = 24;

  /** The likeliest winners first, since the budget may not reach the rest. */
  private static final List<Recipe> RECIPES =
      List.of(
          Recipe.USUAL,
          Recipe.USUAL.with(Pass.CALLS, Pass.HUGE_PAGES),
          Recipe.USUAL.with(Pass.CALLS),
          Recipe.USUAL.with(Pass.CALLS, Pass.SWITCHES),
          Recipe.USUAL.with(Pass.CALLS, Pass.WARM_SPLIT),
          new Recipe(Merge.SUM, false, BlockOrder.EXT_TSP, FunctionOrder.CDSORT, Set.of()),
          new Recipe(Merge.BAYES, false, BlockOrder.EXT_TSP, FunctionOrder.HFSORT, Set.of()),
          new Recipe(
              Merge.RECENT, false, BlockOrder.PETTIS_HANSEN, FunctionOrder.PETTIS_HANSEN, Set.of()),
          new Recipe(Merge.BAYES, true, BlockOrder.PETTIS_HANSEN, FunctionOrder.CDSORT, Set.of()),
          new Recipe(Merge.RECENT, true, BlockOrder.PETTIS_HANSEN, FunctionOrder.CDSORT, Set.of()));

  private final Harness harness;
  private final Referee referee;
  private final Budget budget;
  private final Progress progress;
  private final Map<Path, Recipe> recipes = new HashMap<>();
  private final List<Milestone> milestones = new ArrayList<>();
  private final Race<Path> race;

  Heats(Harness harness, Referee referee, Budget budget, Progress progress) {
    this.harness = harness;
    this.referee = referee;
    this.budget = budget;
    this.progress = progress;
    race = new Race<>(harness.executable(), referee.originalSeconds(), _ -> 0);
  }

  /** Returns the binaries that print what the original does, with the winner first. */
  List<Path> run(Bolt bolt, MergedProfile past) throws IOException {
    double buildSeconds = 0;
    // Half of the time that is spare stays for the rounds.
    double keptSeconds = spareSeconds() / 2;
    for (Recipe recipe : RECIPES) {
      if (ranking().isEmpty() || spareSeconds() - buildSeconds > keptSeconds) {
        double start = budget.elapsed();
        enter(recipe, bolt, past);
        buildSeconds = budget.elapsed() - start;
      }
    }
    progress.step("racing the layouts");
    List<Path> running = ranking();
    for (int round = 1;
        round <= MOST_ROUNDS
            && running.size() > 1
            && spareSeconds() > running.size() * referee.originalSeconds();
        round++) {
      for (Path binary : running) {
        time(binary);
      }
      List<Path> field = running;
      int staying = round < 2 ? field.size() : Math.max(2, field.size() * 3 / 4);
      running = ranking().stream().filter(field::contains).limit(staying).toList();
    }
    return Stream.concat(running.stream(), ranking().stream()).distinct().toList();
  }

  private void enter(Recipe recipe, Bolt bolt, MergedProfile past) throws IOException {
    progress.step("building: " + recipe);
    try {
      Path binary = recipe.build(bolt, past, Annealing.USUAL);
      recipes.put(binary, recipe);
      time(binary);
    } catch (BadInput failure) {
      if (recipe.equals(Recipe.USUAL)) {
        throw failure;
      }
      progress.refuse("candidate-not-built", "not " + recipe + ", since " + failure.getMessage());
    }
  }

  private void time(Path binary) throws IOException {
    Outcome run =
        harness
            .executor()
            .run(
                harness
                    .trialOf(binary)
                    .within(
                        Math.min(PATIENCE * referee.originalSeconds() + 1, budget.remaining())));
    Optional<String> objection =
        run.ranOutOfTime() ? Optional.of("it did not end in time") : referee.objection(run);
    run.discardOutputs();
    if (objection.isPresent()) {
      progress.refuse(
          "candidate-wrong", "not " + recipes.get(binary) + ", since with it " + objection.get());
      race.disqualify(binary);
    } else {
      race.record(binary, run.seconds());
      milestones.add(new Milestone(budget.elapsed(), race.speedup(race.ranking().getFirst())));
    }
  }

  private List<Path> ranking() {
    return race.ranking().stream().filter(recipes::containsKey).toList();
  }

  private double spareSeconds() {
    return budget.remaining()
        - Math.max(
            CONFIRMATION_SHARE * budget.total(),
            2 * Rounds.FEWEST.repeats() * referee.originalSeconds());
  }

  LayoutResult.Layout describe(Path binary) {
    Recipe recipe = requireNonNull(recipes.get(binary));
    return new LayoutResult.Layout(recipe.toString(), recipe.options(), race.speedup(binary));
  }

  /** The leader's speed-up after each run. */
  List<Milestone> progress() {
    return List.copyOf(milestones);
  }
}
