package dev.afina.tuner;

import dev.afina.tuner.result.Conclusion;
import dev.afina.tuner.result.Verdict;

/** Ends a search that has nothing to keep. It is an answer, not a fault, so it has no trace. */
public final class NoWinner extends RuntimeException {
  private final Verdict verdict;

  public NoWinner(Verdict verdict, String explanation) {
    super(explanation, null, false, false);
    this.verdict = verdict;
  }

  public static NoWinner outOfTime(String step) {
    return new NoWinner(
        Verdict.NO_GAIN, "the budget left no time to " + step + "; give a larger --budget");
  }

  public static NoWinner noneFaster() {
    return new NoWinner(Verdict.NO_GAIN, "no candidate was clearly faster than the original");
  }

  static NoWinner noneRight(String lastFault) {
    return new NoWinner(
        Verdict.NO_GAIN, "no candidate was both faster and right; with the last, " + lastFault);
  }

  Conclusion conclusion() {
    return Conclusion.without(verdict, String.valueOf(getMessage()));
  }
}
