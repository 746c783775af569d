package dev.afina.tuner;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.trial.Trial;
import dev.afina.tuner.history.History;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/**
 * The tuning cycle: search, check, confirm. It gives each optimization its part of the budget,
 * stacks their winners, and confirms the whole stack against the original. It knows none of them.
 */
public final class Driver {

  private final BuildContext build;
  private final Program program;
  private final List<Optimization> optimizations;
  private final History history;
  private final double firstBuildSeconds;
  private final Budget budget;
  private final Evaluator evaluator;
  private final OutputVerifier verifier;
  private final Confirmer confirmer;
  private final BudgetShares shares;
  private final List<Tuning.Stage> stages = new ArrayList<>();
  private Optional<Conclusion> whole = Optional.empty();
  private Optional<Tuning.Patch> patch = Optional.empty();
  private boolean movable = true;
  private final OptionalInt wantedThreads;
  private final List<Remark> remarks = new ArrayList<>();

  /** For each stage whose sources have won, by its place. A later winner may do without them. */
  private final Map<Integer, Displaced> displaceable = new HashMap<>();

  private record Displaced(Tuning.Stage stage, List<Remark> remarks) {}

  /** Hears of a winner while further stages are still to come, so that it can be stored at once. */
  public interface Listener {
    void won(Tuning soFar) throws IOException;
  }

  /**
   * What is tuned, and how.
   *
   * @param optimizations those that apply to the program; at least one
   * @param exact whether a winner must print and write the same bytes under the user's flags
   * @param threads in each process, unless Afina is to choose
   * @param firstBuildSeconds what the build of the original took
   */
  public record Request(
      BuildContext build,
      Program program,
      List<Optimization> optimizations,
      boolean exact,
      OptionalInt threads,
      double firstBuildSeconds) {}

  public Driver(Request request, Runner runner, History history) {
    build = request.build();
    program = request.program();
    optimizations =
        request.optimizations().stream().sorted(Comparator.comparing(Optimization::stage)).toList();
    this.history = history;
    wantedThreads = request.threads();
    firstBuildSeconds = request.firstBuildSeconds();
    budget = build.budget();
    evaluator = new Evaluator(runner, program.workload(), budget);
    verifier =
        new OutputVerifier(
            evaluator,
            build.progress(),
            request.exact(),
            optimizations.stream().flatMap(each -> each.alarm().stream()).toList());
    confirmer = new Confirmer(evaluator, verifier);
    shares = new BudgetShares(budget, optimizations, firstBuildSeconds, isService());
  }

  private boolean isService() {
    return program.workload().serviceGoal().isPresent();
  }

  public Tuning run(Listener listener) throws IOException {
    if (program.isCompiled()) {
      ThreadChoice choice = new ThreadChoice(program, wantedThreads, evaluator.runner().cores());
      Threading threading = choice.settle(evaluator, verifier, build);
      choice.remarkOn(threading).ifPresent(build.progress()::note);
      choice.warningOn(threading).ifPresent(build.progress()::note);
    }

    for (Optimization optimization : optimizations) {
      if (!stages.isEmpty() && stages.getLast().conclusion().won()) {
        listener.won(soFar());
      }

      stages.add(tune(optimization));
    }
    return soFar();
  }

  /** There was something to try if any stage had something. */
  private Conclusion whyNoWinner() {
    Conclusion principal = Tuning.principal(stages).conclusion();
    return Stream.concat(Stream.of(principal), stages.stream().map(Tuning.Stage::conclusion))
        .filter(conclusion -> conclusion.verdict() != Verdict.NOTHING_TO_TRY)
        .findFirst()
        .orElse(principal);
  }

  private Tuning soFar() {
    return new Tuning(
        stages,
        whole.orElseGet(this::whyNoWinner),
        verifier.base().configuration(),
        patch,
        movable,
        evaluator.threading().stream().mapToInt(Threading::threads).findFirst(),
        verifier.originals().profile(),
        verifier.base().run().map(Outcome::profile).orElse(Profile.NONE),
        remarks);
  }

  private Tuning.Stage tune(Optimization optimization) throws IOException {
    shares.nextStage();
    // A program that the first optimization refuses is not run at all.
    boolean hadRun = verifier.originals().hasRun();
    if (hadRun) {
      shares.allot(verifier.baseSeconds(), whole);
    }
    BudgetPlanner planner =
        new BudgetPlanner(
            budget,
            firstBuildSeconds,
            optimization.stage() == Optimization.Stage.SOURCE,
            isService());
    SearchContext context =
        new SearchContext(
            build,
            program,
            verifier.base().configuration(),
            whole.map(Conclusion::speedup).map(Speedup::estimate).orElse(1.0),
            evaluator,
            verifier,
            planner,
            history,
            remarks::add);
    try (Search<?> search = optimization.open(context)) {
      if (!hadRun) {
        shares.allot(verifier.baseSeconds(), whole);
      }
      shares.limitTo(search.reach());
      return finish(optimization, search, planner);
    } catch (NoWinner none) {
      return new Tuning.Stage(optimization, none.conclusion(), optimization.nothingFound());
    } catch (BadInput failure) {
      // What goes wrong in one stage must not cost the user the winner of another.
      boolean othersMayWin =
          whole.isPresent()
              || shares.hasLater()
              || (!stages.isEmpty() && failure.id().equals("over-budget"));
      if (!verifier.originals().hasRun()
          || !othersMayWin
          || failure.id().equals(OutputVerifier.WINNER_FAILED)) {
        throw failure;
      }
      build
          .progress()
          .refuse(failure.id(), optimization.name() + " is left out: " + failure.getMessage());
      return new Tuning.Stage(
          optimization,
          Conclusion.without(
              Verdict.NO_GAIN, String.valueOf(failure.getMessage()).lines().findFirst().orElse("")),
          optimization.nothingFound());
    }
  }

  private <C extends Candidate> Tuning.Stage finish(
      Optimization optimization, Search<C> search, BudgetPlanner planner) throws IOException {
    Optional<String> lastFault = Optional.empty();
    try {
      if (!planner.noteRun(verifier.baseSeconds())) {
        throw stages.stream()
                .allMatch(stage -> stage.conclusion().verdict() == Verdict.NOTHING_TO_TRY)
            ? planner.tooShort()
            : NoWinner.outOfTime("try a candidate");
      }
      if (optimization.stage() == Optimization.Stage.SOURCE) {
        planner.noteComparing(verifier.comparingSeconds());
      }
      while (true) {
        search(search, planner);
        Optional<Search.Leader<C>> leader = search.leader();
        if (leader.isEmpty()) {
          throw search.whyNone();
        }
        C candidate = leader.get().candidate();
        try {
          Conclusion conclusion = confirm(candidate, 1 / leader.get().speedup(), planner);
          if (conclusion.won() && optimization.stage() == Optimization.Stage.SOURCE) {
            displaceable.put(stages.size(), withoutWinner(optimization, search, conclusion));
          }
          return new Tuning.Stage(
              optimization,
              conclusion,
              search.findings(Optional.of(candidate).filter(_ -> conclusion.won())));
        } catch (CheckFailure fault) {
          lastFault = Optional.of(fault.difference());
          search.reject(candidate, fault);
        }
      }
    } catch (NoWinner none) {
      return new Tuning.Stage(
          optimization,
          lastFault.map(NoWinner::noneRight).orElse(none).conclusion(),
          search.findings(Optional.empty()));
    }
  }

  /** What a stage that has won would say if it had lost. */
  private Displaced withoutWinner(Optimization optimization, Search<?> search, Conclusion won)
      throws IOException {
    int known = remarks.size();
    Findings findings = search.findings(Optional.empty());
    List<Remark> added = remarks.subList(known, remarks.size());
    Displaced displaced =
        new Displaced(
            new Tuning.Stage(
                optimization, won.lost("a later winner is faster with your own sources"), findings),
            List.copyOf(added));
    added.clear();
    return displaced;
  }

  private void displaceSources() {
    remarks.removeIf(remark ->
        displaceable.values().stream()
            .flatMap(each -> each.remarks().stream())
            .anyMatch(remark::isOfSameLines));
    displaceable.forEach((index, displaced) -> {
      stages.set(index, displaced.stage());
      remarks.addAll(displaced.remarks());
    });
    displaceable.clear();
  }

  private <C extends Candidate> void search(Search<C> search, BudgetPlanner planner)
      throws IOException {
    for (List<C> batch = search.ask();
        !batch.isEmpty() && search.secondsLeft(planner) > 0;
        batch = search.ask()) {
      measure(batch, search, planner);
      shares.expect(search.expectedShare());
    }
  }

  private record Built<C>(C candidate, Configuration configuration, double seconds) {}

  /** Builds and trials take turns, so that a trial has the cores to itself. */
  private <C extends Candidate> void measure(List<C> batch, Search<C> search, BudgetPlanner planner)
      throws IOException {
    Runner runner = evaluator.runner();
    List<Configuration> configurations =
        batch.stream()
            .map(candidate -> candidate.applyTo(verifier.base().configuration()))
            .toList();
    // Only the times of probes can be compared between machines.
    boolean probed =
        configurations.stream().allMatch(each -> each.compile().mode() == BuildMode.PROBED);
    double start = budget.elapsed();
    double buildLimit = Math.min(search.secondsLeft(planner), planner.buildLimit());
    List<Build> builds =
        probed
            ? runner.buildApart(configurations, buildLimit)
            : runner.build(configurations, buildLimit);
    double buildSeconds = budget.elapsed() - start;
    List<Built<C>> built = new ArrayList<>();
    for (int index = 0; index < batch.size(); index++) {
      switch (builds.get(index)) {
        case Build.Made made ->
            built.add(new Built<>(batch.get(index), configurations.get(index), made.seconds()));
        case Build.Failed failed
            when failed.ending().equals(Ending.OUT_OF_TIME)
                && buildLimit < planner.buildLimit() -> {}
        case Build.Failed failed ->
            search.tell(batch.get(index), new Search.NotBuilt(failed, buildSeconds));
      }
    }
    if (built.size() == batch.size()) {
      // Two builds are left at the end, the strict one and the shipped one.
      planner.noteTunedBuild(
          search.leaderBuildSeconds(
                  built.stream().mapToDouble(Built::seconds).reduce(buildSeconds, Math::max))
              * (program.buildsAtOnce() > 1 ? 1 : 2));
    }
    for (List<Built<C>> group :
        built.stream().gather(Gatherers.windowFixed(probed ? runner.lanes() : 1)).toList()) {
      double hung = search.trialLimit(verifier.baseSeconds());
      double limit = Math.min(hung, search.secondsLeft(planner));
      if (limit <= 0) {
        return;
      }
      List<Trial> trials =
          group.stream()
              .map(each -> evaluator.trial(each.configuration(), limit, !probed))
              .toList();
      List<Outcome> outcomes =
          probed ? runner.runApart(trials) : List.of(runner.run(trials.getFirst()));
      for (int index = 0; index < group.size(); index++) {
        Built<C> each = group.get(index);
        Outcome outcome = outcomes.get(index);
        Optional<String> fault =
            probed || outcome.ranOutOfTime()
                ? Optional.empty()
                : verifier.differenceInSearch(each.configuration(), outcome);
        search.tell(
            each.candidate(),
            fault.isPresent()
                ? new Search.Wrong(new CheckFailure(fault.get()))
                : new Search.Ran(
                    outcome,
                    each.seconds(),
                    outcome.ranOutOfTime() && (limit < hung || budget.remaining() <= 0)));
        outcome.discardOutputs();
      }
    }
  }

  /** Checks {@code candidate}, races it against the base, and stacks it if it wins. */
  private Conclusion confirm(Candidate candidate, double tunedShare, BudgetPlanner planner)
      throws IOException, CheckFailure {
    Verified verified;
    shares.beginCheck();
    try {
      verified = verifier.verify(candidate);
    } finally {
      shares.endCheck(planner.confirmingSeconds(tunedShare));
    }
    boolean worksWhereItShips =
        verified.configuration().executable() == null
            || verifier.worksAt(
                verified,
                build
                    .out()
                    .resolve(Tuning.shippedName(program.workload().executable().orElseThrow())));
    build.progress().step("confirming on fresh runs");
    Conclusion own = confirmer.againstBase(verified, candidate.usesThreads(), tunedShare, planner);
    if (!own.won()) {
      return own;
    }
    double seconds = Speedup.geometricMean(own.samples().tuned());
    Conclusion stacked = own;
    if (whole.isPresent()) {
      build.progress().step("confirming all winners together");

      stacked = confirmer.againstOriginal(verified, shares.beginStack(whole.get(), seconds));
      if (!stacked.won()) {
        return own.lost("together with the earlier winners, " + stacked.explanation());
      }
    }
    if (verifier.changesSources(verified.configuration())) {
      Optional<Candidate> forPatch = candidate.forPatch();
      patch =
          forPatch.equals(Optional.of(candidate))
              ? Optional.empty()
              : Optional.of(confirmPatch(forPatch, tunedShare, planner));
    }
    whole = Optional.of(stacked);
    movable = worksWhereItShips;
    verifier.stack(verified, isService() ? verifier.baseSeconds() : seconds, seconds);
    if (verified.configuration().sources().isEmpty() && !displaceable.isEmpty()) {
      displaceSources();
      return stacked;
    }
    return own;
  }

  /** A patch that is not confirmed on its own is empty, and the winner stands all the same. */
  private Tuning.Patch confirmPatch(
      Optional<Candidate> candidate, double tunedShare, BudgetPlanner planner) throws IOException {
    if (candidate.isEmpty()) {
      return Tuning.Patch.EMPTY;
    }
    double share = Math.sqrt(tunedShare);
    build.progress().step("checking the patch alone");
    shares.beginCheck();
    try {
      Verified verified = verifier.verify(candidate.get());
      verified.run().orElseThrow().discardOutputs();
      Conclusion alone = confirmer.againstOriginal(verified, planner.rounds(share));
      return alone.won()
          ? new Tuning.Patch(
              verified.configuration().sources(), Objects.requireNonNull(alone.speedup()))
          : Tuning.Patch.EMPTY;
    } catch (CheckFailure | NoWinner unconfirmed) {
      return Tuning.Patch.EMPTY;
    } finally {
      shares.endCheck(0);
    }
  }
}
