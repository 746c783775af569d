package dev.afina.layout.tune;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.trial.Harness;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Executable;
import dev.afina.layout.bolt.Intake;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.network.Annealing;
import dev.afina.layout.store.HotFunction;
import dev.afina.layout.store.MergedProfile;
import dev.afina.layout.store.ProfileStore;
import dev.afina.layout.store.Recording;
import dev.afina.layout.store.Weighting;
import dev.afina.tuner.compare.Referee;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * One pass from an executable to a confirmed layout: profile, build, check, race and confirm.
 *
 * @param binary where a winner is left
 */
public record LayoutCycle(
    Harness harness,
    Path binary,
    Supervisor supervisor,
    Budget budget,
    Map<String, String> environment,
    Progress progress) {
  /**
   * Layouts gain little beside the noise, so the confirmation takes what time is left, up to this.
   */
  private static final int MOST_ROUNDS = 60;

  private static final int LISTED_FUNCTIONS = 16;

  /** Where the out folder holds the layout of {@code program}. */
  public static Path binaryIn(Path out, Path program) {
    return out.resolve("bin").resolve(program.getFileName());
  }

  public LayoutResult run(OutFolder out) throws IOException {
    Executable program = Executable.read(harness.executable(), supervisor);
    Bolt bolt = new Bolt(Bolt.locate(environment), program, supervisor, budget::remaining);
    out.requireFree(List.of(out.folder().relativize(binary)));
    progress.step("running the original");
    Referee referee =
        new Referee(harness.executor(), original(), NativeCommand.ALARM, budget, progress);
    budget.announce(referee.originalSeconds(), progress);
    Heats heats = new Heats(harness, referee, budget, progress);
    MergedProfile past = pastWith(profile(bolt, referee), program);
    return conclude(past, heats, referee, bolt, out);
  }

  private Trial original() {
    return harness.trialOf(harness.executable());
  }

  private MergedProfile pastWith(Recording run, Executable program) throws IOException {
    try (HistoryFile profiles = new HistoryFile(History.folder(environment))) {
      ProfileStore chronicle = new ProfileStore(profiles, harness.program(), program::has);
      chronicle.add(run);
      return chronicle.load(Weighting.USUAL);
    }
  }

  private Recording profile(Bolt bolt, Referee referee) throws IOException {
    progress.step("profiling");
    Path folder = supervisor.newFolder("profiles");
    Outcome run =
        harness.executor().run(harness.trialOf(bolt.instrument(folder)).within(budget.remaining()));
    if (run.ranOutOfTime()) {
      throw budget.outlastedBy("the instrumented program");
    }
    if (!run.endings().equals(referee.first().endings())) {
      throw new BadInput(
          "no-profile",
          "an instrumented copy of the program %s; one that looks for files beside itself cannot be laid out\n%s"
              .formatted(run.ending().phrase(), run.errors()));
    }
    return new Recording(
        harness.label(), OptionalDouble.of(run.seconds()), new Intake(bolt).ofRunIn(folder));
  }

  private Confirmation confirm(Path winner, Referee referee) throws IOException {
    progress.step("confirming the winner");
    int count = (int) Math.min(MOST_ROUNDS, budget.remaining() / (2 * referee.originalSeconds()));
    return Confirmation.run(
        harness.executor(),
        budget,
        original(),
        harness.trialOf(winner),
        count < 2 ? Rounds.FEWEST : new Rounds(count, 1));
  }

  private LayoutResult conclude(
      MergedProfile past, Heats heats, Referee referee, Bolt bolt, OutFolder out)
      throws IOException {
    List<HotFunction> functions =
        HotFunction.allIn(past, Annealing.USUAL).stream().limit(LISTED_FUNCTIONS).toList();
    List<Path> ranking = heats.run(bolt, past);
    Confirmation runs = new Confirmation(List.of(), List.of(), Optional.empty());
    Optional<String> objection = Optional.of("no layout passed the check");
    if (!ranking.isEmpty()) {
      runs = confirm(ranking.getFirst(), referee);
      objection = referee.objection(runs, "the fastest layout");
    }
    if (objection.isEmpty()) {
      out.storeWinner(
          new OutFolder.Winner(
              out.earlierWinner().isEmpty() ? out.changes() : Optional.empty(),
              Map.of(out.folder().relativize(binary), ranking.getFirst()),
              Map.of(harness.program(), harness.program()).entrySet().stream()
                  .filter(it -> it.getKey().equals(harness.executable()))
                  .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
    }
    List<LayoutResult.Layout> layouts = ranking.stream().map(heats::describe).toList();
    return new LayoutResult(
        objection.isEmpty() ? Verdict.FASTER : Verdict.NO_GAIN,
        runs.speedup().orElse(null),
        objection.orElse(referee.verification(runs.candidate().size())),
        layouts.subList(0, objection.isEmpty() ? 1 : 0),
        layouts,
        functions,
        past.latest(),
        new LayoutResult.Samples(runs.originalSeconds(), runs.candidateSeconds()),
        heats.progress(),
        harness.label(),
        Host.current(),
        Map.of("bolt", bolt.tool().toString()),
        budget.elapsed());
  }
}
