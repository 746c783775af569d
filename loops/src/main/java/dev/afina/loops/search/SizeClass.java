package dev.afina.loops.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The calls of a nest that are of about one size, in one of the workload's runs.
 *
 * @param number rises with the extent of the outermost loop, by two for each doubling
 * @param calls on each thread that entered the nest
 * @param trips of the outermost loop, in all
 * @param decided whether the runtime has ended their race
 * @param blocks for each set of neighbouring calls, the seconds for one trip of each version that
 *     had a turn in it. They are negative if it was stopped after so long.
 * @param <V> a version
 */
record SizeClass<V>(
    int run,
    int number,
    long calls,
    double trips,
    double seconds,
    boolean decided,
    List<Map<V, Double>> blocks) {

  /** The same class in two processes of one run. */
  SizeClass<V> plus(SizeClass<V> other) {
    return new SizeClass<>(
        run,
        number,
        Math.max(calls, other.calls),
        trips + other.trips,
        seconds + other.seconds,
        decided && other.decided,
        Stream.concat(blocks.stream(), other.blocks.stream()).toList());
  }

  <W> SizeClass<W> map(Function<V, W> naming) {
    List<Map<W, Double>> named = new ArrayList<>();
    for (Map<V, Double> block : blocks) {
      named.add(new LinkedHashMap<>());
      block.forEach((version, time) -> named.getLast().put(naming.apply(version), time));
    }
    return new SizeClass<>(run, number, calls, trips, seconds, decided, named);
  }
}
