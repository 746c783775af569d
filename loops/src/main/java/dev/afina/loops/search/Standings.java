package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What all races so far say of a nest's versions, as multiples of the original's time. Races are
 * linked by the versions that they share.
 *
 * @param <V> a version
 */
final class Standings<V> {
  /** A winner takes at most this part of the original's time, even if two standard errors off. */
  private static final double CLEAR_GAIN = 0.99;

  /** Times within this factor are a tie, unless that is much of the gain. */
  private static final double TIE = 1.03;

  private static final double MOST_GAIN_FOR_A_TIE = 0.2;
  private static final int RACES_TO_SETTLE = 4;

  private final V original;
  private final Comparator<V> simplest;
  private final Map<V, Estimate> estimates = new LinkedHashMap<>();
  private final Map<V, Integer> races = new HashMap<>();
  private final Set<V> removed = new HashSet<>();
  private final Set<V> distrusted = new HashSet<>();

  /** A tie goes to the first in the order {@code simplest}. */
  Standings(V original, Comparator<V> simplest) {
    this.original = original;
    this.simplest = simplest;
    estimates.put(original, Estimate.SAME);
  }

  /**
   * Enters the times of one race, which are {@code relative} to any one version.
   *
   * @return the versions that have a new estimate; none if the race shares none with the others
   */
  List<V> enter(Map<V, Estimate> relative) {
    Optional<V> link =
        Stream.concat(Stream.of(original), ranking().stream())
            .filter(relative::containsKey)
            .findFirst();
    if (link.isEmpty()) {
      return List.of();
    }
    Estimate scale = of(link.get()).over(requireNonNull(relative.get(link.get())));
    List<V> entered = new ArrayList<>();
    relative.forEach((version, estimate) -> {
      races.merge(version, 1, Integer::sum);
      if (!version.equals(link.get()) && !removed.contains(version)) {
        int doubt = distrusted.remove(version) ? 2 : 1;
        estimates.merge(
            version,
            estimate.times(scale),
            (known, found) -> new Estimate(known.ratio(), doubt * known.error()).then(found));
        entered.add(version);
      }
    });
    return entered;
  }

  /** Lets the next race count for more, since the best of many is apt to have been lucky. */
  void distrust(V version) {
    distrusted.add(version);
  }

  /** Notes a race in which {@code version} was too far behind to be timed. */
  void settle(V version) {
    races.put(version, RACES_TO_SETTLE);
  }

  /** Takes a version out for good. The original always stays. */
  void remove(V version) {
    if (!version.equals(original)) {
      estimates.remove(version);
      removed.add(version);
    }
  }

  boolean has(V version) {
    return estimates.containsKey(version);
  }

  /** One that is not in the standings counts as the original. */
  Estimate of(V version) {
    return estimates.getOrDefault(version, Estimate.SAME);
  }

  /** Fastest first. A version that is little known must be that much faster. */
  List<V> ranking() {
    return estimates.keySet().stream()
        .sorted(Comparator.comparingDouble(version -> of(version).shifted(1)))
        .toList();
  }

  boolean gainsClearly(V version) {
    return of(version).shifted(2) <= CLEAR_GAIN;
  }

  /** The simplest of the fastest versions that clearly beat the original, or else the original. */
  V winner() {
    List<V> gaining = ranking().stream().filter(this::gainsClearly).toList();
    if (gaining.isEmpty()) {
      return original;
    }
    double best = of(gaining.getFirst()).ratio();
    double limit = Math.min(TIE * best, best + MOST_GAIN_FOR_A_TIE * (1 - best));
    return gaining.stream()
        .filter(version -> of(version).ratio() <= limit)
        .min(simplest)
        .orElseThrow();
  }

  /** The version with the best chance to beat the winner, if it has had only a few races. */
  Optional<V> inDoubt() {
    V winner = winner();
    double toBeat = of(winner).ratio() / TIE;
    return estimates.keySet().stream()
        .filter(version -> !version.equals(winner) && !version.equals(original))
        .filter(version -> of(version).shifted(-1) < toBeat && of(version).ratio() < CLEAR_GAIN)
        .filter(version -> races.getOrDefault(version, 0) < RACES_TO_SETTLE)
        .min(Comparator.comparingDouble(version -> of(version).ratio()));
  }
}
