package dev.afina.tuner.account;

import dev.afina.exec.profile.Sample;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Adds up the shares of samples. */
final class Shares {
  /** The part of a run that the account lists one by one. */
  private static final double COVERED = 0.95;

  private static final int MOST_LISTED = 200;

  record Of<T>(T key, double share) {}

  private Shares() {}

  static double sum(List<Sample> samples) {
    return samples.stream().mapToDouble(Sample::share).sum();
  }

  /** By the key of each sample that has one, the costliest first. */
  static <T> List<Of<T>> by(List<Sample> samples, Function<Sample, Optional<T>> key) {
    Map<T, List<Sample>> groups = new LinkedHashMap<>();
    for (Sample sample : samples) {
      key.apply(sample)
          .ifPresent(it -> groups.computeIfAbsent(it, _ -> new ArrayList<>()).add(sample));
    }
    return ranked(groups);
  }

  static <T> List<Of<T>> ranked(Map<T, List<Sample>> groups) {
    return groups.entrySet().stream()
        .map(group -> new Of<>(group.getKey(), sum(group.getValue())))
        .sorted((one, other) -> Double.compare(other.share(), one.share()))
        .toList();
  }

  /** The first of {@code ranked}, as far as they are needed to cover most of their sum. */
  static <T> List<Of<T>> leading(List<Of<T>> ranked) {
    double missing = COVERED * ranked.stream().mapToDouble(Of::share).sum();
    int count = 0;
    while (missing > 1e-9 && count < Math.min(ranked.size(), MOST_LISTED)) {
      missing -= ranked.get(count++).share();
    }
    return ranked.subList(0, count);
  }
}
