package dev.afina.tuner.result;

import dev.afina.tuner.race.Speedup;
import java.util.List;
import java.util.Optional;

/** The wall times, in seconds, of the runs that confirm a winner. */
public record Samples(
    List<Double> original,
    List<Double> tuned,
    List<Double> originalOnOneThread,
    List<Double> tunedOnOneThread) {

  public static final Samples NONE = new Samples(List.of(), List.of(), List.of(), List.of());

  public Samples {
    original = List.copyOf(original);
    tuned = List.copyOf(tuned);
    originalOnOneThread = List.copyOf(originalOnOneThread);
    tunedOnOneThread = List.copyOf(tunedOnOneThread);
  }

  /** The gain that owes nothing to threads, if it was measured. */
  public Optional<Double> speedupOnOneThread() {
    return originalOnOneThread.isEmpty() || tunedOnOneThread.isEmpty()
        ? Optional.empty()
        : Optional.of(Speedup.ratio(originalOnOneThread, tunedOnOneThread));
  }
}
