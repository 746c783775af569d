package dev.afina.tuner;

import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Proposes candidates, and learns from what the driver measures.
 *
 * @param <C> its own kind of candidate
 */
public interface Search<C extends Candidate> extends AutoCloseable {
  /** The best candidate so far, and its speed-up by the search's own timings. */
  record Leader<C>(C candidate, double speedup) {}

  /** What came of a candidate. The files of an outcome go once the search has been told. */
  sealed interface Measurement {}

  /** Its build failed after so many {@code seconds}. */
  record NotBuilt(Build.Failed failure, double seconds) implements Measurement {}

  /**
   * Its results were not the original's. A build with probes may end early, and is never called
   * wrong.
   */
  record Wrong(CheckFailure failure) implements Measurement {}

  /**
   * It ran, or was stopped.
   *
   * @param cutShort whether it was stopped for want of budget, and not for being slow
   */
  record Ran(Outcome outcome, double buildSeconds, boolean cutShort) implements Measurement {}

  /** The next candidates, which are built together. None ends the search. */
  List<C> ask() throws IOException;

  /** One that the time does not reach is never told of. */
  void tell(C candidate, Measurement measurement) throws IOException;

  Optional<Leader<C>> leader() throws IOException;

  /**
   * The leader has failed its check, and must not lead again as it is. The search is then resumed.
   */
  void reject(C leader, CheckFailure failure) throws IOException;

  /** What result.json and the summary say of this search, given the confirmed {@code winner}. */
  Findings findings(Optional<C> winner) throws IOException;

  /** Why there is no leader. */
  default NoWinner whyNone() throws IOException {
    return NoWinner.noneFaster();
  }

  /** The part of the run that its candidates can change. */
  default double reach() {
    return 1;
  }

  /** The part of the base's time that the leader is expected to take. */
  default double expectedShare() throws IOException {
    return leader().map(leader -> 1 / leader.speedup()).orElse(1.0);
  }

  /** What trials may still take, if there is to be time to confirm the leader. */
  default double secondsLeft(BudgetPlanner planner) throws IOException {
    return planner.searchSeconds(expectedShare(), false);
  }

  /** What a build of the leader should take, given what the last ones for trials did. */
  default double leaderBuildSeconds(double trialBuildSeconds) {
    return trialBuildSeconds;
  }

  /** When a trial is stopped, given what the program takes without the candidate. */
  default double trialLimit(double baseSeconds) {
    return 3 * baseSeconds + 5;
  }

  @Override
  default void close() {}
}
