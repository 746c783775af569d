package dev.afina.tuner.race;

import dev.afina.exec.Budget;
import dev.afina.exec.trial.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fresh runs of the original and of the winner of a search, interleaved. The search's own timings
 * cannot serve, since the winner was picked for having been lucky in them.
 *
 * @param fault how a run of the candidate differed from the original, which ended the runs
 */
public record Confirmation(
    List<Outcome> original, List<Outcome> candidate, Optional<String> fault) {

  public static final Confirmation NONE = new Confirmation(List.of(), List.of(), Optional.empty());

  /** A run may take this many times as long as the one before. */
  private static final double ROOM = 1.2;

  private static final int RUNS_UNTIL_HUNG = 4;
  private static final double HANG_SLACK_SECONDS = 2;

  public Confirmation {
    original = List.copyOf(original);
    candidate = List.copyOf(candidate);
  }

  /** Makes the runs, and checks those of the candidate. */
  public interface Sides {
    Outcome runOriginal(double limitSeconds) throws IOException;

    Outcome runCandidate(double limitSeconds) throws IOException;

    Optional<String> fault(Outcome candidate) throws IOException;

    /** As {@link dev.afina.exec.runner.Runner#moves}. */
    int moves();
  }

  /**
   * Makes the runs of {@code rounds}, or those that end within the budget. Some may have been made
   * {@code before}.
   */
  public static Confirmation run(Sides sides, Budget budget, Rounds rounds, Confirmation before)
      throws IOException {
    int moves = sides.moves();
    List<Outcome> originals = new ArrayList<>(before.original());
    List<Outcome> candidates = new ArrayList<>(before.candidate());
    List<Boolean> turns = order(rounds);
    originals.forEach(_ -> turns.remove(turns.indexOf(true)));
    candidates.forEach(_ -> turns.remove(turns.indexOf(false)));
    for (boolean isOriginal : turns) {
      if (isOriginal && !hasRoomForAnother(originals, budget)) {
        continue;
      }
      double left = budget.remaining();
      double limit = isOriginal ? left : Math.min(left, hungSeconds(originals, candidates));
      Outcome outcome = isOriginal ? sides.runOriginal(limit) : sides.runCandidate(limit);
      if (outcome.ranOutOfTime() && limit == left) {
        break;
      }
      if (sides.moves() != moves) {
        return run(sides, budget, rounds, NONE);
      }
      Optional<String> fault = isOriginal ? Optional.empty() : sides.fault(outcome);
      if (fault.isPresent()) {
        return new Confirmation(originals, candidates, fault);
      }
      (isOriginal ? originals : candidates).add(outcome);
    }
    return new Confirmation(originals, candidates, Optional.empty());
  }

  private static double hungSeconds(List<Outcome> originals, List<Outcome> candidates) {
    return RUNS_UNTIL_HUNG
            * Stream.concat(originals.stream(), candidates.stream())
                .mapToDouble(Outcome::seconds)
                .max()
                .orElse(Double.POSITIVE_INFINITY)
        + HANG_SLACK_SECONDS;
  }

  /** A run that the budget cuts short would also take the time of the candidate's last turns. */
  private static boolean hasRoomForAnother(List<Outcome> runs, Budget budget) {
    return runs.isEmpty() || ROOM * runs.getLast().seconds() <= budget.remaining();
  }

  /** Whose turn each run is. The original's place in a round moves, so drift favours neither. */
  private static List<Boolean> order(Rounds rounds) {
    List<Boolean> turns = new ArrayList<>();
    int length = rounds.repeats() + 1;
    for (int round = 0; round < rounds.count(); round++) {
      for (int place = 0; place < length; place++) {
        turns.add(place == (round + 1) % length);
      }
    }
    return turns;
  }

  public List<Double> originalSeconds() {
    return original.stream().map(Outcome::score).toList();
  }

  public List<Double> candidateSeconds() {
    return candidate.stream().map(Outcome::score).toList();
  }

  /** What the original's runs took, which for a server is more than their scores. */
  public List<Double> originalWallSeconds() {
    return original.stream().map(Outcome::seconds).toList();
  }

  /** Whether servers are clearly slower under their load, whatever their goal. */
  public boolean losesUnderLoad() {
    return original.stream().anyMatch(run -> !run.services().isEmpty())
        && new RunTimes(
                original.stream().map(Outcome::loadScore).toList(),
                candidate.stream().map(Outcome::loadScore).toList())
            .isLost(0);
  }

  /** Empty if there was a fault, or the budget left too few runs. */
  public Optional<Speedup> speedup() {
    return fault.isPresent() ? Optional.empty() : Speedup.of(originalSeconds(), candidateSeconds());
  }

  /** The times of each of the workload's runs. Empty if there was a fault. */
  public List<RunTimes> byRun() {
    int count =
        fault.isPresent() || original.isEmpty() ? 0 : original.getFirst().runSeconds().size();
    return IntStream.range(0, count)
        .mapToObj(run -> new RunTimes(secondsOf(original, run), secondsOf(candidate, run)))
        .toList();
  }

  private static List<Double> secondsOf(List<Outcome> outcomes, int run) {
    return outcomes.stream().map(outcome -> outcome.scores().get(run)).toList();
  }
}
