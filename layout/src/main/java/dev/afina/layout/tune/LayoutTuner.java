package dev.afina.layout.tune;

import dev.afina.core.BadInput;
import dev.afina.core.Budget;
import dev.afina.core.Progress;
import dev.afina.core.change.AtomicWrite;
import dev.afina.core.change.ChangeFolder;
import dev.afina.core.compare.Referee;
import dev.afina.core.history.History;
import dev.afina.core.history.HistoryFile;
import dev.afina.core.process.Supervisor;
import dev.afina.core.race.Confirmation;
import dev.afina.core.race.Rounds;
import dev.afina.core.race.Speedup;
import dev.afina.core.result.Host;
import dev.afina.core.result.ResultFolder;
import dev.afina.core.result.Verdict;
import dev.afina.core.scratch.Site;
import dev.afina.core.trial.Executor;
import dev.afina.core.trial.LocalExecutor;
import dev.afina.core.trial.Outcome;
import dev.afina.core.trial.Trial;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Executable;
import dev.afina.layout.bolt.Intake;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.past.Chronicle;
import dev.afina.layout.past.Recording;
import dev.afina.layout.past.Weighting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Lays out an executable, and leaves the result in the out folder.
 *
 * @param out as an absolute path
 */
public record LayoutTuner(
    NativeCommand command,
    Path out,
    Optional<Duration> limit,
    Map<String, String> environment,
    Progress progress) {
  /**
   * Layouts gain little beside the noise, so the confirmation takes what time is left, up to this.
   */
  private static final int MOST_ROUNDS = 60;

  /** Where a winner is left. */
  public Path binary() {
    return out.resolve("bin").resolve(Path.of(command.words().getFirst()).getFileName());
  }

  public LayoutResult tune() throws IOException {
    Budget budget = Budget.startingNow(limit);
    limit.ifPresent(progress::expect);
    Path directory = command.place().directory();
    ResultFolder results = new ResultFolder(out);
    results.requireWritable();
    try (Supervisor supervisor = Supervisor.inTemporaryFolder(directory, environment);
        HistoryFile profiles = new HistoryFile(History.folder(environment));
        History history = new History(History.folder(environment), Host.current().key())) {
      Executable program =
          Executable.read(
              Executable.find(command.words().getFirst(), directory, environment), supervisor);
      Bolt bolt = new Bolt(Bolt.locate(environment), program, supervisor, budget::remaining);
      if (Files.exists(binary()) && !Executable.isLaidOut(binary(), supervisor)) {
        throw new BadInput(
            "out-folder-in-use",
            binary() + " is not from Afina, and would be replaced; choose another --out");
      }
      progress.note("this runs your command in place, many times: " + command.label());
      LayoutResult result = tune(bolt, program.chronicle(profiles), budget);
      new ChangeFolder(out).clear();
      results.write(result.toJson());
      history.recordTuning(directory, result.toJson());
      return result;
    }
  }

  private LayoutResult tune(Bolt bolt, Chronicle chronicle, Budget budget) throws IOException {
    Executor executor = new LocalExecutor(bolt.supervisor(), Site.IN_PLACE);
    Trial original = command.trial(bolt.program().file());
    progress.step("running the original");
    Referee referee = new Referee(executor, original, NativeCommand.ALARM, budget, progress);
    progress.expect(Duration.ofSeconds((long) budget.total()));
    progress.note("this takes up to %.0f s".formatted(budget.total()));
    progress.step("profiling");
    chronicle.add(profile(bolt, executor, referee, budget));
    Heats heats = new Heats(bolt.program().file(), command, executor, referee, budget, progress);
    List<Path> ranking = heats.run(bolt, chronicle.past(Weighting.USUAL));

    Confirmation runs = new Confirmation(List.of(), List.of(), Optional.empty());
    Optional<String> objection = Optional.of("no layout passed the check");
    if (!ranking.isEmpty()) {
      progress.step("confirming the winner");
      int count = (int) Math.min(MOST_ROUNDS, budget.remaining() / (2 * referee.originalSeconds()));
      runs =
          Confirmation.run(
              executor,
              budget,
              original,
              command.trial(ranking.getFirst()),
              count < 2 ? Rounds.FEWEST : new Rounds(count, 1));
      objection =
          referee
              .difference(runs.original(), runs.candidate())
              .map("with the fastest layout, "::concat);
    }
    if (objection.isEmpty() && runs.speedup().filter(Speedup::showsGain).isEmpty()) {
      objection = Optional.of("fresh runs did not confirm the fastest layout");
    }
    // An earlier winner may be of an earlier build, so it goes in any case.
    if (objection.isEmpty()) {
      Files.createDirectories(out.resolve("bin"));
      AtomicWrite.copy(ranking.getFirst(), binary());
    } else {
      Files.deleteIfExists(binary());
    }
    List<LayoutResult.Layout> layouts = ranking.stream().map(heats::describe).toList();
    return new LayoutResult(
        objection.isEmpty() ? Verdict.FASTER : Verdict.NO_GAIN,
        runs.speedup().orElse(null),
        objection.orElse(referee.verification(runs.candidate().size())),
        layouts.subList(0, objection.isEmpty() ? 1 : 0),
        layouts,
        new LayoutResult.Samples(runs.originalSeconds(), runs.candidateSeconds()),
        command.label(),
        Host.current(),
        Map.of("bolt", bolt.tool().toString()),
        budget.elapsed());
  }

  private Recording profile(Bolt bolt, Executor executor, Referee referee, Budget budget)
      throws IOException {
    Path folder = bolt.supervisor().newFolder("profiles");
    Outcome run = executor.run(command.trial(bolt.instrument(folder)).within(budget.remaining()));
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
        command.label(), OptionalDouble.of(run.seconds()), new Intake(bolt).ofRunIn(folder));
  }
}
