package dev.afina.tuner.race;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The times of contenders in each of a workload's runs, so that a gain in a long run cannot hide a
 * loss in a short one.
 *
 * @param <C> a contender
 */
public final class PerRunTimes<C> {
  private static final double CLEAR_LOSS = 1.1;
  private static final double JITTER_SECONDS = 0.001;

  /**
   * A run in which a contender is clearly slower than the original.
   *
   * @param run counted from 0
   * @param repeated whether more than one timing has shown it
   */
  public record Loss(int run, double seconds, double originalSeconds, boolean repeated) {}

  private final C original;
  private final Map<C, List<List<Double>>> timings = new HashMap<>();

  public PerRunTimes(C original, List<Double> originalSeconds) {
    this.original = original;
    record(original, originalSeconds);
  }

  /** Notes one timing of {@code contender}, as its {@code seconds} in each run. */
  public void record(C contender, List<Double> seconds) {
    timings.computeIfAbsent(contender, _ -> new ArrayList<>()).add(List.copyOf(seconds));
  }

  /** The first loss of a contender that was timed. A single run has none, as it hides nothing. */
  public Optional<Loss> loss(C contender) {
    List<List<Double>> own = requireNonNull(timings.get(contender));
    int runs = own.getFirst().size();
    return IntStream.range(0, runs > 1 ? runs : 0)
        .mapToObj(run -> new Loss(run, least(contender, run), least(original, run), own.size() > 1))
        .filter(loss -> loss.seconds() > CLEAR_LOSS * loss.originalSeconds() + JITTER_SECONDS)
        .findFirst();
  }

  /** Noise mostly adds time. */
  private double least(C contender, int run) {
    return requireNonNull(timings.get(contender)).stream()
        .mapToDouble(seconds -> seconds.get(run))
        .min()
        .orElseThrow();
  }
}
