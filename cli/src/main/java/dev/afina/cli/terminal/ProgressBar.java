package dev.afina.cli.terminal;

import java.time.Duration;

/**
 * How far a job has come, by the clock.
 *
 * @param expected zero while it is not known
 */
record ProgressBar(Duration elapsed, Duration expected) {
  private static final int WIDTH = 20;

  String render() {
    if (!expected.isPositive()) {
      return clock(elapsed);
    }
    int filled = Math.clamp(elapsed.multipliedBy(WIDTH).dividedBy(expected), 0, WIDTH);
    return "[%s%s] %s of %s"
        .formatted("#".repeat(filled), "-".repeat(WIDTH - filled), clock(elapsed), clock(expected));
  }

  private static String clock(Duration time) {
    return "%d:%02d".formatted(time.toMinutes(), time.toSecondsPart());
  }
}
