package dev.afina.exec;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;

/** The time that a tuning may take, in seconds from when this was made. */
public final class Budget {
  private static final double DEFAULT_SECONDS = 120;

  private static final double FIRST_RUN_SECONDS = 3600;

  /** Kept back for starting Afina, writing the result and removing the scratch folder. */
  private static final double MARGIN_SECONDS = 2;

  private final DoubleSupplier clock;
  private final double start;
  private boolean open;
  private boolean isAnnounced = true;
  private double total;
  private double excused;

  private double scale = 1;
  private DoubleUnaryOperator wantedSeconds = _ -> 0;
  private double reservedSeconds;

  /** Without a {@code limit}, it allows an hour until {@link #fitTo} is called. */
  public Budget(Optional<Duration> limit, DoubleSupplier clock) {
    this.clock = clock;
    start = clock.getAsDouble();
    open = limit.isEmpty();
    total = limit.map(duration -> duration.toMillis() / 1e3).orElse(FIRST_RUN_SECONDS);
  }

  public static Budget startingNow(Optional<Duration> limit) {
    return new Budget(limit, () -> System.nanoTime() / 1e9);
  }

  /** One that only ends what hangs, and says nothing of how long the work should take. */
  public static Budget unannounced(Duration limit) {
    Budget budget = startingNow(Optional.of(limit));
    budget.isAnnounced = false;
    return budget;
  }

  /** Sizes a budget that the user left open, now that the original's run time is known. */
  public void fitTo(double runSeconds) {

    if (open) {
      open = false;
      total =
          excused
              + Math.max(
                  scale * DEFAULT_SECONDS,
                  elapsed() - excused + wantedSeconds.applyAsDouble(runSeconds));
    }
  }

  /** Says how long it all should take, now that the original has run. */
  public void announce(double runSeconds, Progress progress) {
    if (!isAnnounced) {
      return;
    }
    progress.expect(Duration.ofMillis((long) (1e3 * total)));
    progress.note(
        String.format(
            Locale.ROOT,
            "the original runs for %.2f s; tuning should take %.0f s at most",
            runSeconds,
            total));
  }

  /** Lengthens a budget that the user left open by time that went on waiting. */
  public void makeUpFor(double seconds) {
    if (open) {
      excused += seconds;
      total += seconds;
    }
  }

  /**
   * Has a budget that the user left open last for so many {@code searches} of the usual length, and
   * for the seconds that are {@code wanted} for the original's run time.
   */
  public void planFor(double searches, DoubleUnaryOperator wanted) {
    scale = searches;
    wantedSeconds = wanted;
  }

  /** Keeps {@code seconds} out of {@link #remaining}, until this is called again. */
  public void reserve(double seconds) {
    reservedSeconds = seconds;
  }

  /** The budget in which what is not reserved would last so many {@code seconds}. */
  public double totalFor(double seconds) {
    return seconds * total / (total - reservedSeconds);
  }

  /** Whether it still waits for {@link #fitTo}. */
  public boolean isOpen() {
    return open;
  }

  public double total() {
    return total;
  }

  public double elapsed() {
    return clock.getAsDouble() - start;
  }

  public double remaining() {
    return Math.max(0, total - Math.min(MARGIN_SECONDS, total / 10) - reservedSeconds - elapsed());
  }

  /** The fault of a step, such as "the program", that the budget had no room for. */
  public BadInput outlastedBy(String step) {
    return new BadInput(
        "over-budget",
        String.format(
            Locale.ROOT,
            "%s did not end within the budget of %.0f s, and was stopped;"
                + " give a --budget of five runs or more, or a smaller input",
            step,
            total));
  }
}
