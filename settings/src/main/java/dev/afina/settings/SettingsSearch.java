package dev.afina.settings;

import dev.afina.exec.Digest;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Pgo;
import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.Candidate;
import dev.afina.tuner.CheckFailure;
import dev.afina.tuner.Findings;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.history.Subject;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes turns between new builds, with their training for PGO, and runs of those that it has. */
final class SettingsSearch implements Search<SettingsSearch.Variant> {
  private static final int MOST_RUNS = 150;
  private static final int MOST_BUILDS = 16;

  /** While runs would still tell something, builds get this share of the time. */
  private static final double BUILDS_SHARE = 0.6;

  /** A new build is made only if there is time to run it and its rivals so often. */
  private static final int RUNS_FOR_A_BUILD = 3;

  /** With time for so many runs, the user's own settings get a fresh one. */
  private static final int AMPLE_RUNS = 6;

  /** With time for no more than these, the leader's settings are tested before any rival. */
  private static final int CLOSING_RUNS = 6;

  /** Until there is a clear gain, time is kept to confirm one of this size. */
  private static final double HOPED_SHARE = 0.85;

  /** A setting may not buy its speed with so much more memory. */
  private static final double MEMORY_FACTOR = 1.5;

  private static final long MEMORY_SLACK_BYTES = 64 << 20;

  /** One combination on top of the base. */
  record Variant(Combination combination, Configuration configuration) implements Candidate {
    @Override
    public String description() {
      return combination.description();
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return configuration;
    }

    Optional<Pgo> training() {
      return Optional.ofNullable(configuration.compile().pgo())
          .filter(pgo -> pgo.phase() == Pgo.Phase.GENERATE);
    }
  }

  /**
   * What one setting does, for result.json.
   *
   * @param speedup over the winner without it, by the search's own timings
   */
  public record Choice(String done, double speedup, boolean kept) {
    String phrase() {
      return "%s (%.2fx)".formatted(done, speedup);
    }
  }

  private final SearchContext context;
  private final Trainer trainer;
  private final Dialect dialect;
  private final List<Setting> settings;
  private final Subject subject;
  private final Beliefs beliefs;
  private final SettingsRace race;
  private final double baseSeconds;

  /** The counts for each combination of the settings that change objects. */
  private final Map<Combination, Pgo> trained = new HashMap<>();

  private final Set<Combination> compiled = new HashSet<>(Set.of(Combination.USERS));
  private final List<Combination> justTrained = new ArrayList<>();
  private final List<Milestone> progress = new ArrayList<>();
  private Combination leader = Combination.USERS;
  private OptionalDouble buildingSince = OptionalDouble.empty();
  private double buildingSeconds;
  private double runningSeconds;
  private int buildCount;
  private int runsOwed = 1;
  private boolean isTraining;
  private long usualPeakBytes;

  SettingsSearch(SearchContext context, Facts facts, Trainer trainer) throws IOException {
    this.context = context;
    this.trainer = trainer;
    dialect = new Dialect(facts);
    String program =
        context.program().workload().root() + " " + context.program().workload().label();
    subject = new Subject(Digest.of(List.of("settings", program)), "settings of " + program);
    List<String> wonBefore =
        context.history().winners(subject).stream().limit(1).flatMap(String::lines).toList();
    Optional<Recipe.Settings> recipe = context.recipe().map(Recipe.Winner::settings);
    settings =
        new SettingsSpace(facts)
            .settings().stream()
                .map(each ->
                    wonBefore.contains(each.id()) || recipe.filter(each::isAmong).isPresent()
                        ? each.favoured()
                        : each)
                .toList();
    baseSeconds = context.baseSeconds();
    beliefs = new Beliefs(settings, context.baseScore(), context.planner().now());
    race = new SettingsRace(settings, dialect::allows, beliefs);
    usualPeakBytes = context.verifier().original().usage().peakBytes();
  }

  @Override
  public List<Variant> ask() throws IOException {
    double now = context.planner().now();
    buildingSince.ifPresent(start -> buildingSeconds += now - start);
    buildingSince = OptionalDouble.empty();
    double left = secondsLeft(context.planner());
    if (left < runSeconds() || beliefs.runCount() >= MOST_RUNS) {
      return List.of();
    }
    if (beliefs.runCount() == 1 && left > AMPLE_RUNS * baseSeconds) {
      return List.of(variantOf(Combination.USERS));
    }

    Optional<Combination> run = race.nextRun();
    List<Combination> batch = new ArrayList<>(justTrained);
    justTrained.clear();
    boolean isBuildsTurn =
        runsOwed <= 0 && buildingSeconds < BUILDS_SHARE * (buildingSeconds + runningSeconds + left);
    if (run.isEmpty() || isBuildsTurn || !batch.isEmpty()) {
      addBuilds(batch, left);
    }
    List<Variant> variants = new ArrayList<>();
    if (batch.isEmpty()) {
      runsOwed--;
      Optional<Combination> ablation = race.nextAblation(each -> secondsFor(each) < left);
      (left < CLOSING_RUNS * runSeconds() ? ablation.or(() -> run) : run.or(() -> ablation))
          .ifPresent(batch::add);
    } else {
      buildingSince = OptionalDouble.of(now);
      runsOwed = 1 + batch.size();
    }
    for (Combination combination : batch) {
      variants.add(variantOf(combination));
    }
    isTraining = variants.stream().anyMatch(variant -> variant.training().isPresent());
    return variants;
  }

  /** Builds that are made together try different things. */
  private void addBuilds(List<Combination> batch, double left) {
    for (Combination next : race.nextBuilds(this::secondsFor, left - checkSeconds())) {
      boolean isNews =
          batch.stream()
              .allMatch(other ->
                  Collections.disjoint(beyondLeader(other), beyondLeader(next))
                      && !other.only(Axis::changesObjects).equals(next.only(Axis::changesObjects)));
      if (batch.size() < context.program().buildsAtOnce()
          && buildCount < MOST_BUILDS
          && isNews
          && secondsFor(next) + checkSeconds() + RUNS_FOR_A_BUILD * batch.size() * runSeconds()
              < left) {
        batch.add(next);
        buildCount++;
      }
    }
  }

  private List<Setting> beyondLeader(Combination combination) {
    return combination.settings().stream()
        .filter(each -> !leader.settings().contains(each))
        .toList();
  }

  private double runSeconds() {
    return context.planner().tunedSeconds(expectedShare());
  }

  /** To build {@code combination}, and to run it once. */
  private double secondsFor(Combination combination) {
    double build = context.planner().firstBuildSeconds();
    return runSeconds()
        + (compiled.contains(combination.only(Axis::changesObjects))
            ? 0.3 * build
            : combination.has(Axis.PGO) ? 2.4 * build + 1.5 * runSeconds() : build);
  }

  /** What the strict build adds to the check of other objects, unless it is kept back already. */
  private double checkSeconds() {
    return leader.only(Axis::changesObjects).equals(Combination.USERS) ? strictSeconds() : 0;
  }

  private double strictSeconds() {
    return 1.3 * context.planner().firstBuildSeconds() + runSeconds();
  }

  private Variant variantOf(Combination combination) throws IOException {
    Configuration configuration = dialect.apply(combination, context.base());
    if (combination.has(Axis.PGO)) {
      Pgo pgo = trained.get(combination.only(Axis::changesObjects));
      if (pgo == null) {
        Pgo.Format format =
            compilerOf(combination).family() == Compiler.Family.GCC
                ? Pgo.Format.GCOV
                : Pgo.Format.LLVM;
        pgo = new Pgo(Pgo.Phase.GENERATE, format, trainer.newFolder());
      }
      configuration = configuration.withCompile(configuration.compile().withPgo(pgo));
    }
    return new Variant(combination, configuration);
  }

  private Compiler compilerOf(Combination combination) {
    return dialect.compilersOf(combination).values().iterator().next();
  }

  @Override
  public void tell(Variant variant, Measurement measurement) throws IOException {
    Combination combination = variant.combination();
    switch (measurement) {
      case NotBuilt notBuilt ->
          drop(
              combination.only(Axis::needsBuild),
              "candidate-not-built",
              "it does not build: " + notBuilt.failure().cause());
      case Wrong wrong -> drop(combination, "candidate-wrong", wrong.failure().difference());
      case Ran ran when ran.cutShort() -> {}
      case Ran ran when ran.outcome().ranOutOfTime() ->
          drop(combination, "candidate-failed", "the program did not end in time");
      case Ran _ when variant.training().isPresent() ->
          finishTraining(combination, variant.training().get());
      case Ran ran -> record(combination, ran.outcome());
    }
    elect();
  }

  private void finishTraining(Combination combination, Pgo training) throws IOException {
    Optional<String> fault = trainer.finish(training, compilerOf(combination));
    if (fault.isPresent()) {
      drop(combination.only(Axis.PGO::equals), "no-profile", fault.get());
    } else {
      trained.put(
          combination.only(Axis::changesObjects),
          new Pgo(Pgo.Phase.USE, training.format(), training.folder()));
      justTrained.add(combination);
    }
  }

  private void record(Combination combination, Outcome outcome) throws IOException {
    long peak = outcome.usage().peakBytes();
    if (combination.equals(Combination.USERS)) {
      usualPeakBytes = Math.max(usualPeakBytes, peak);
    } else if (usualPeakBytes > 0 && peak > MEMORY_FACTOR * usualPeakBytes + MEMORY_SLACK_BYTES) {
      drop(
          combination,
          "candidate-failed",
          "the program takes %d MB in place of %d MB".formatted(peak >> 20, usualPeakBytes >> 20));
      return;
    }
    compiled.add(combination.only(Axis::changesObjects));
    race.ran(combination, context.scoreOf(outcome), context.planner().now());
    runningSeconds += buildingSince.isPresent() ? 0 : outcome.seconds();
    if (beliefs.runCount() > 2 * RUNS_FOR_A_BUILD) {
      context.planner().noteNoise(beliefs.noise());
    }
  }

  private void drop(Combination combination, String id, String cause) {
    if (combination.equals(Combination.USERS)) {
      throw new NoWinner(
          Verdict.NO_GAIN, "no setting can be checked, since even without one " + cause);
    }
    String what =
        race.fail(combination).map(Setting::description).orElse(combination.description());
    context.progress().refuse(id, "not " + what + ", since with it " + cause);
  }

  private void elect() {
    leader = race.leader();
    context.planner().holdBack(strictSeconds() - checkSeconds());
    double speedup = 1 / expectedShare();
    if (speedup > (progress.isEmpty() ? 1 : progress.getLast().speedup())) {
      progress.add(new Milestone(context.planner().now(), speedup));
    }
  }

  @Override
  public double expectedShare() {
    return Math.exp(-beliefs.gain(leader));
  }

  @Override
  public Optional<Leader<Variant>> leader() throws IOException {
    context.planner().holdBack(0);
    if (beliefs.runCount() == 1) {
      // Its check and its confirmation are then its only runs.
      leader = race.guess();
    }
    return leader.equals(Combination.USERS)
        ? Optional.empty()
        : Optional.of(new Leader<>(variantOf(leader), 1 / expectedShare()));
  }

  @Override
  public void reject(Variant variant, CheckFailure failure) {
    race.reject(variant.combination());
    context
        .progress()
        .refuse(
            "candidate-wrong",
            "not " + variant.description() + ", since with it " + failure.difference());
    elect();
  }

  @Override
  public double secondsLeft(BudgetPlanner planner) {
    return planner.searchSeconds(Math.min(HOPED_SHARE, expectedShare()), false);
  }

  /** Counters make a program slow, above all where threads share them. */
  @Override
  public double trialLimit(double seconds) {
    return (isTraining ? 8 : 3) * seconds + 5;
  }

  @Override
  public NoWinner whyNone() {
    return beliefs.runCount() == 1 && secondsLeft(context.planner()) < baseSeconds
        ? NoWinner.outOfTime("try a setting")
        : new NoWinner(Verdict.NO_GAIN, "no setting was clearly faster than your own");
  }

  @Override
  public Findings findings(Optional<Variant> winner) {
    Combination kept = winner.map(Variant::combination).orElse(Combination.USERS);
    winner.ifPresent(_ ->
        context
            .history()
            .recordAttempt(
                subject,
                kept.settings().stream().map(Setting::id).collect(Collectors.joining("\n")),
                1 / expectedShare()));
    List<Choice> choices =
        settings.stream()
            .filter(each -> race.hasTried(each) || kept.settings().contains(each))
            .map(each ->
                new Choice(
                    each.description(),
                    Math.exp(beliefs.gain(kept.with(each)) - beliefs.gain(kept.without(each))),
                    kept.settings().contains(each)))
            .toList();
    List<String> lines = new ArrayList<>();
    for (boolean isKept : List.of(true, false)) {
      List<String> phrases =
          choices.stream().filter(choice -> choice.kept() == isKept).map(Choice::phrase).toList();
      if (!phrases.isEmpty()) {
        lines.add(
            (isKept ? "Settings: " : "Settings tried and left out: ")
                + String.join(", ", phrases)
                + ".");
      }
    }
    return new Findings(
        choices.stream().filter(Choice::kept).toList(),
        Map.of("choices", choices),
        List.copyOf(progress),
        lines,
        List.of());
  }
}
