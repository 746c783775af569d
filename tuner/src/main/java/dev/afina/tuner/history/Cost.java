package dev.afina.tuner.history;

/** What it took to make one candidate ready for a trial, in seconds. */
public record Cost(double computeSeconds, double compileSeconds) {
  public double seconds() {
    return computeSeconds + compileSeconds;
  }
}
