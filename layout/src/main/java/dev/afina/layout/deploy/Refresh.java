package dev.afina.layout.deploy;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.sandbox.Site;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.LocalExecutor;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Intake;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.store.ProfileStore;
import dev.afina.layout.store.Recording;
import dev.afina.tuner.compare.Referee;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Rounds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Folds a deployment's new profiles into the history, and swaps in a new layout if it passes the
 * check.
 */
public record Refresh(Deployment deployment, Bolt bolt, HistoryFile history, Progress progress) {
  /** A larger binary starts a little later, which is all that a very short check could show. */
  private static final double START_SECONDS = 0.01;

  /** Returns how many runs it has added. */
  public int fold() throws IOException {
    int added = 0;
    for (Inbox.Parcel run : new Inbox(deployment.profiles()).finished()) {
      String label = "deployed, at " + run.start();
      if (run.profiles().isEmpty()) {
        progress.note(
            "the run " + label + " left no profile, since it was killed or ended by _exit");
      } else {
        try {
          chronicle()
              .add(
                  new Recording(
                      label,
                      OptionalDouble.of(run.seconds()),
                      new Intake(bolt).ofRun(run.profiles())));
          added++;
        } catch (BadInput failure) {
          if (!failure.id().endsWith("-profile")) {
            throw failure;
          }
          progress.note("one run is passed over: " + failure.getMessage());
        }
      }
      run.delete();
    }
    return added;
  }

  public ProfileStore chronicle() throws IOException {
    return new ProfileStore(history, Path.of(deployment.settings().program()), bolt.program()::has);
  }

  /** Returns why {@code layout} was not swapped in. */
  public Optional<String> offer(Path layout, NativeCommand check) throws IOException {
    progress.step("checking the new layout: " + check.label());
    Budget budget = Budget.startingNow(Optional.empty());
    Executor executor = new LocalExecutor(bolt.supervisor(), Site.IN_PLACE);
    Referee referee =
        new Referee(
            executor, check.trial(deployment.original()), NativeCommand.ALARM, budget, progress);
    Optional<String> objection =
        referee.objection(executor.run(check.trial(layout).within(budget.remaining())));
    if (objection.isEmpty()) {
      referee.learn(executor.run(check.trial(deployment.original()).within(budget.remaining())));
      double seconds = referee.originalSeconds();
      Confirmation runs =
          Confirmation.run(
              executor,
              budget,
              check.trial(deployment.current()),
              check.trial(layout),
              Rounds.fitting(seconds, seconds, budget.remaining()));
      objection =
          referee
              .difference(runs.candidate())
              .or(() ->
                  runs.speedup().isEmpty()
                      ? Optional.of("the check did not end in time")
                      : Optional.empty())
              .or(() ->
                  runs.speedup()
                      .filter(it -> it.high() < seconds / (seconds + START_SECONDS))
                      .map(it ->
                          "the program has %.2f times its present speed".formatted(it.estimate())));
    }
    if (objection.isEmpty()) {
      deployment.swapIn(layout);
    }
    return objection;
  }
}
