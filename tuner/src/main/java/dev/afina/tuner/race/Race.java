package dev.afina.tuner.race;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * The timings of an original and of its rivals: who leads, and who must be timed again to be sure.
 *
 * @param <C> a contender
 */
public final class Race<C> {
  /** Times within this factor are a tie. */
  private static final double TIE = 1.03;

  /** A rival must beat the original by this factor. */
  public static final double CLEAR_GAIN = 1.06;

  /** Noise can put times within this factor in the wrong order. */
  public static final double NOISE = 1.15;

  private static final int FINALISTS = 3;
  private static final int TIMINGS_TO_SETTLE = 5;

  private final C original;
  private final ToIntFunction<C> codeSize;
  private final Map<C, List<Double>> timings = new LinkedHashMap<>();

  public Race(C original, double originalSeconds, ToIntFunction<C> codeSize) {
    this.original = original;
    this.codeSize = codeSize;
    record(original, originalSeconds);
  }

  public void record(C contender, double seconds) {
    timings.computeIfAbsent(contender, _ -> new ArrayList<>()).add(seconds);
  }

  /** Takes a rival out for good. The original always stays. */
  public void disqualify(C contender) {
    if (!contender.equals(original)) {
      timings.remove(contender);
    }
  }

  /** The lower median of a contender's timings, since noise mostly adds time. */
  public double seconds(C contender) {
    List<Double> sorted = requireNonNull(timings.get(contender)).stream().sorted().toList();
    return sorted.get((sorted.size() - 1) / 2);
  }

  public double speedup(C contender) {
    return seconds(original) / seconds(contender);
  }

  public boolean gainsClearly(C contender) {
    return speedup(contender) >= CLEAR_GAIN;
  }

  /** All contenders, fastest first. */
  public List<C> ranking() {
    return timings.keySet().stream().sorted(Comparator.comparingDouble(this::seconds)).toList();
  }

  /** The shortest of the fastest rivals that clearly beat the original, or else the original. */
  public C winner() {
    return within(TIE)
        .filter(this::gainsClearly)
        .min(Comparator.comparingInt(codeSize))
        .orElse(original);
  }

  /** The least timed of those who may be the fastest, unless the lead is beyond doubt. */
  public Optional<C> inDoubt() {
    List<C> finalists = new ArrayList<>(within(NOISE).limit(FINALISTS).toList());
    // A short contender may owe its tie to one lucky timing.
    if (!finalists.contains(winner()) && !winner().equals(original)) {
      finalists.add(winner());
    }
    // The original's first timing may have been a slow one, and every gain is measured from it.
    if (!finalists.contains(original) && speedup(finalists.getFirst()) < NOISE * NOISE) {
      finalists.add(original);
    }
    return finalists.stream()
        .filter(contender -> finalists.size() > 1 && timingCount(contender) < TIMINGS_TO_SETTLE)
        .min(Comparator.comparingInt(this::timingCount));
  }

  private Stream<C> within(double factor) {
    List<C> ranking = ranking();
    double limit = factor * seconds(ranking.getFirst());
    return ranking.stream().filter(contender -> seconds(contender) <= limit);
  }

  public int timingCount(C contender) {
    return requireNonNull(timings.get(contender)).size();
  }
}
