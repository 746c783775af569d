package dev.afina.loops.search;

import dev.afina.tuner.result.Verdict;

/** Ends a tuning that has nothing to keep. It is an answer, not a fault, so it has no trace. */
final class NoWinner extends RuntimeException {
  private final Verdict verdict;

  NoWinner(Verdict verdict, String explanation) {
    super(explanation, null, false, false);
    this.verdict = verdict;
  }

  static NoWinner outOfTime(String step) {
    return new NoWinner(
        Verdict.NO_GAIN, "the budget left no time to " + step + "; give a larger --budget");
  }

  static NoWinner noneFaster() {
    return new NoWinner(Verdict.NO_GAIN, "no candidate was clearly faster than the original");
  }

  Verdict verdict() {
    return verdict;
  }

  String explanation() {
    return String.valueOf(getMessage());
  }
}
