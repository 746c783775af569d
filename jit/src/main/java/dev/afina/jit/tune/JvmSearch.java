package dev.afina.jit.tune;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.Digest;
import dev.afina.exec.trial.Configuration;
import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.search.Axis;
import dev.afina.jit.search.Choice;
import dev.afina.jit.search.Combination;
import dev.afina.jit.search.Effects;
import dev.afina.jit.search.FlagSpace;
import dev.afina.jit.search.ThompsonSampler;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** Searches the JVM-wide flags, and then the plans for methods under the best of them. */
final class JvmSearch implements Search<JvmSearch.Options> {
  /** More runs than this tell little more, and only make the regression slow. */
  private static final int MOST_RUNS = 120;

  private static final double FLAGS_SHARE = 0.45;

  /** An archive takes a run and a dump, and must leave time to use it. */
  private static final double ARCHIVE_RUNS = 3;

  private static final double DUMP_SECONDS = 3;

  /** An archive or a profile may take this many runs of the original, and so many seconds more. */
  private static final double STEP_RUNS = 6;

  private static final double STEP_SECONDS = 30;

  /** A candidate is stopped when it has taken this many times as long as the original. */
  private static final double PATIENCE = 1.6;

  /** Some choices, as the options that make them. */
  record Options(Combination choices, List<String> flags) implements Candidate {
    @Override
    public String description() {
      return choices.name();
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return base.withOptions(flags);
    }
  }

  private final SearchContext context;
  private final JvmRunner runner;
  private final Jvm jvm;
  private final double originalSeconds;
  private final ArchiveCache archives;
  private final PlanProposer proposer;
  private final ThompsonSampler sampler;
  private final Subject subject;
  private final ObjectMapper json = new ObjectMapper();
  private final List<Milestone> milestones = new ArrayList<>();
  private Optional<HotMethod.Evidence> evidence = Optional.empty();
  private OptionalDouble keptForPlans = OptionalDouble.empty();
  private boolean onFlags = true;
  private int turns;

  JvmSearch(
      SearchContext context,
      JvmRunner runner,
      JvmRunner archiving,
      Jvm jvm,
      List<Choice> choices,
      Model model)
      throws IOException {
    this.context = context;
    this.runner = runner;
    this.jvm = jvm;
    originalSeconds = context.baseSeconds();
    DoubleSupplier limit =
        () ->
            Math.min(
                STEP_RUNS * originalSeconds + STEP_SECONDS, context.planner().preparingSeconds());
    archives =
        new ArchiveCache(
            new Archiver(
                archiving,
                jvm,
                limit,
                context.build().environment(),
                !context.base().launch().options().isEmpty()));
    proposer = new PlanProposer(runner, jvm, model, limit, context.progress());
    sampler =
        new ThompsonSampler(
            choices,
            new Effects.Timing(Combination.ORIGINAL, context.baseScore(), context.planner().now()));
    subject =
        new Subject(
            Digest.of(
                List.of(
                    context.program().workload().label(),
                    runner.directory().toString(),
                    jvm.version())),
            "java " + jvm.programName());
    // The best for this command, or else for the same program with other arguments.
    for (String ids : context.history().winners(subject).stream().limit(1).toList()) {
      sampler.resumeFrom(List.of(json.readValue(ids, String[].class)));
    }
    context.progress().step("racing JVM-wide flags");
  }

  @Override
  public List<Options> ask() throws IOException {
    keptForPlans = OptionalDouble.of(keptForPlans.orElse((1 - FLAGS_SHARE) * spareSeconds()));
    if (onFlags
        && (turns >= FLAGS_SHARE * MOST_RUNS
            || spareSeconds() - keptForPlans.getAsDouble() <= expectedSeconds())) {
      onFlags = false;
      proposePlans();
    }
    while (++turns < MOST_RUNS && spareSeconds() > expectedSeconds()) {
      Combination next = sampler.next();
      Optional<Options> options =
          optionsOf(
              archives.isReady(next) || spareSeconds() >= archiveSeconds() ? next : ready(next));
      if (options.isPresent()) {
        return List.of(options.get());
      }
      context.progress().refuse("no-archive", "the JVM could not archive the program's classes");
      archives.conflictingChoices(next).forEach(sampler::ban);
    }
    return List.of();
  }

  private void proposePlans() throws IOException {
    if (FlagSpace.allowsPlans(jvm) && spareSeconds() > 2 * archiveSeconds()) {
      context.progress().step("profiling the compilers");
      // Each plan may need an archive, and would need another for the other headers.
      sampler.settle(Axis.HEADERS);
      Optional<Setup> flags = archives.of(sampler.best());
      if (flags.isPresent()) {
        evidence = proposer.profile(flags.get(), originalSeconds);
        evidence.flatMap(PlanProposer::propose).ifPresent(sampler::add);
      }
      if (sampler.best().on(Axis.ARCHIVE).isPresent() && archives.keepsProfiles()) {
        sampler.add(FlagSpace.hottestInArchive());
      }
      context.progress().step("racing plans for methods");
    }
  }

  /** Empty if they want an archive that cannot be made. */
  private Optional<Options> optionsOf(Combination choices) throws IOException {
    Optional<Setup> setup = archives.of(choices);
    return setup.isEmpty()
        ? Optional.empty()
        : Optional.of(new Options(choices, runner.optionsOf(setup.get())));
  }

  @Override
  public void tell(Options candidate, Measurement measurement) throws IOException {
    if (measurement instanceof Wrong wrong) {
      reject(candidate, wrong.failure());
    } else if (measurement instanceof Ran ran && !ran.cutShort()) {
      double now = context.planner().now();
      sampler.record(
          new Effects.Timing(candidate.choices(), context.scoreOf(ran.outcome()), now),
          !ran.outcome().ranOutOfTime());
      context.planner().noteNoise(sampler.effects().noise());
      double speedup = sampler.effects().speedup(sampler.best());
      context
          .history()
          .recordAttempt(subject, json.writeValueAsString(sampler.best().ids()), speedup);
      if (milestones.isEmpty() || speedup > milestones.getLast().speedup()) {
        milestones.add(new Milestone(now, speedup));
      }
    }
  }

  @Override
  public void reject(Options candidate, CheckFailure failure) {
    for (Choice harmful : sampler.recordFault(candidate.choices())) {
      context
          .progress()
          .refuse(
              "candidate-wrong",
              "not "
                  + harmful.name()
                  + ", since with it "
                  + failure.difference()
                  + "; if that may differ, use --ignore");
    }
  }

  @Override
  public Optional<Leader<Options>> leader() throws IOException {
    Combination best = ready(sampler.best());
    return best.equals(Combination.ORIGINAL)
        ? Optional.empty()
        : optionsOf(best).map(options -> new Leader<>(options, sampler.effects().speedup(best)));
  }

  /** {@code choices} without as little as it takes to need no new archive. */
  private Combination ready(Combination choices) {
    return Stream.of(
            choices,
            choices.only(choice -> choice.axis() != Axis.HEADERS),
            choices.only(choice -> !choice.shapesProfiles()),
            choices.only(choice -> choice.axis() != Axis.ARCHIVE))
        .filter(archives::isReady)
        .findFirst()
        .orElseThrow();
  }

  @Override
  public NoWinner whyNone() {
    return new NoWinner(
        Verdict.NO_GAIN,
        sampler.runCount() == 1
            ? "no candidate could be timed and checked; give a larger --budget"
            : "no setup was faster than the JVM's own, in %d runs".formatted(sampler.runCount()));
  }

  @Override
  public Findings findings(Optional<Options> winner) {
    List<Choice> kept = winner.map(options -> options.choices().choices()).orElse(List.of());
    List<Change> changes = Change.of(kept, sampler.effects());
    Assignment plans = new Combination(kept).setup(Optional.empty()).plans();
    return new Findings(
        changes,
        Map.of(
            "choices",
            Change.of(sampler.tried(), sampler.effects()),
            "methods",
            evidence.map(seen -> seen.hottest(plans)).orElse(List.of()),
            "tools",
            Map.of("java", jvm.version()),
            "flags",
            jvm.usersSettings()),
        List.copyOf(milestones),
        changes.stream().map(Change::summary).toList(),
        List.of());
  }

  @Override
  public double secondsLeft(BudgetPlanner planner) {
    return spareSeconds();
  }

  @Override
  public double trialLimit(double baseSeconds) {
    return PATIENCE * baseSeconds + 1;
  }

  private double spareSeconds() {
    return context.planner().searchSeconds(expectedShare(), false);
  }

  @Override
  public double expectedShare() {
    return 1 / sampler.effects().speedup(sampler.best());
  }

  private double expectedSeconds() {
    return context.planner().tunedSeconds(expectedShare());
  }

  private double archiveSeconds() {
    return ARCHIVE_RUNS * originalSeconds + DUMP_SECONDS;
  }
}
