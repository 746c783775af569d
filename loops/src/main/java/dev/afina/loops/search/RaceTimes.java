package dev.afina.loops.search;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Compares the versions in one race. Only times from one block are divided by each other, so
 * neither the size of the calls nor a drift in the machine's speed has a say. Each size counts by
 * the time that it takes.
 *
 * @param <V> a version
 */
record RaceTimes<V>(List<SizeClass<V>> classes) {
  /** The deviation of one logarithmic ratio, until many of them say otherwise. */
  private static final double USUAL_NOISE = 0.05;

  /** That guess weighs as much as so many ratios. */
  private static final int USUAL_NOISE_WEIGHT = 2;

  /** The deviation of a normal distribution over its median distance from the median. */
  private static final double MAD_SCALE = 1.48;

  /** The standard error of a median over that of a mean. */
  private static final double MEDIAN_ERROR = 1.25;

  /** The same code is this much faster or slower by its place in a build. */
  private static final double PLACEMENT_ERROR = 0.01;

  /** Of the nest's time, what a version must have been timed on, unless on the costliest size. */
  private static final double ENOUGH_COVERED = 0.5;

  /**
   * Each version that was timed, as a multiple of the one that was timed most often. That is the
   * first of {@code references}, where there is a choice.
   */
  Map<V, Estimate> relative(List<V> references) {
    Map<V, Estimate> relative = new LinkedHashMap<>();
    List<V> versions =
        Stream.concat(references.stream(), blocks().flatMap(block -> block.keySet().stream()))
            .distinct()
            .filter(version -> !wasStopped(version))
            .toList();
    versions.stream()
        .max(Comparator.comparingDouble(this::evidenceFor))
        .ifPresent(pivot ->
            versions.forEach(version ->
                ratio(version, pivot)
                    .map(found -> version.equals(pivot) ? Estimate.SAME : found)
                    .ifPresent(found -> relative.put(version, found))));
    return relative;
  }

  private Stream<Map<V, Double>> blocks() {
    return classes.stream().flatMap(sizes -> sizes.blocks().stream());
  }

  private double evidenceFor(V version) {
    return classes.stream()
        .mapToDouble(sizes -> weight(sizes) * Math.sqrt((double) times(sizes, version).count()))
        .sum();
  }

  /** Whether {@code version} never came to its end on the costliest size, for being too slow. */
  boolean wasStopped(V version) {
    return costliest().stream().flatMapToDouble(sizes -> times(sizes, version)).max().orElse(0) < 0;
  }

  /** The part of this race that took place in one {@code run}. */
  RaceTimes<V> inRun(int run) {
    return new RaceTimes<>(classes.stream().filter(sizes -> sizes.run() == run).toList());
  }

  /** What {@code version} would take for the calls of all sizes on which it was timed. */
  double secondsOf(V version) {
    return classes.stream().mapToDouble(sizes -> secondsOf(version, sizes)).sum();
  }

  private double secondsOf(V version, SizeClass<V> sizes) {
    return sizes.trips() * median(times(sizes, version).map(Math::abs));
  }

  /** Empty unless the two have met on enough of the nest's calls. */
  Optional<Estimate> ratio(V version, V other) {
    double own = 0;
    double others = 0;
    double variance = 0;
    double covered = 0;
    boolean onCostliest = false;
    for (SizeClass<V> sizes : classes) {
      Optional<Estimate> found = ratio(version, other, sizes);
      if (found.isPresent()) {
        double seconds = secondsOf(other, sizes);
        others += seconds;
        own += seconds * found.get().ratio();
        variance += Math.pow(seconds * found.get().ratio() * found.get().error(), 2);
        covered += weight(sizes);
        onCostliest |= costliest().equals(Optional.of(sizes));
      }
    }
    double all = classes.stream().mapToDouble(this::weight).sum();
    return onCostliest || covered > ENOUGH_COVERED * all
        ? Optional.of(
            new Estimate(own / others, Math.hypot(Math.sqrt(variance) / own, PLACEMENT_ERROR)))
        : Optional.empty();
  }

  private Optional<Estimate> ratio(V version, V other, SizeClass<V> sizes) {
    double[] logarithms =
        sizes.blocks().stream()
            .filter(block -> block.containsKey(version) && block.containsKey(other))
            .mapToDouble(block -> block.getOrDefault(version, 1.0) / block.getOrDefault(other, 1.0))
            .map(ratio -> Math.log(Math.abs(ratio)))
            .toArray();
    int count = logarithms.length;
    if (count == 0) {
      return Optional.empty();
    }
    double middle = median(DoubleStream.of(logarithms));
    double seen = MAD_SCALE * median(DoubleStream.of(logarithms).map(x -> Math.abs(x - middle)));
    double variance =
        ((count - 1) * seen * seen + USUAL_NOISE_WEIGHT * USUAL_NOISE * USUAL_NOISE)
            / (count - 1 + USUAL_NOISE_WEIGHT);
    return Optional.of(new Estimate(Math.exp(middle), MEDIAN_ERROR * Math.sqrt(variance / count)));
  }

  private Optional<SizeClass<V>> costliest() {
    return classes.stream().max(Comparator.comparingDouble(this::weight));
  }

  /** A run that was stopped in a snapshot has not counted that call's time. */
  private double weight(SizeClass<V> sizes) {
    return sizes.seconds() > 0 || sizes.blocks().isEmpty()
        ? sizes.seconds()
        : sizes.trips()
            * median(sizes.blocks().getFirst().values().stream().mapToDouble(Math::abs));
  }

  private DoubleStream times(SizeClass<V> sizes, V version) {
    return sizes.blocks().stream()
        .map(block -> block.get(version))
        .filter(Objects::nonNull)
        .mapToDouble(Double::doubleValue);
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted.length == 0
        ? 0
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
