package dev.afina.layout.store;

import dev.afina.layout.network.Annealing;
import dev.afina.layout.profile.Block;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A function's share of the recent runs.
 *
 * @param share of all instructions that ran, from 0 to 1
 * @param blocks how many it has
 * @param hotPath the ids of those on the hot path, in its order
 */
public record HotFunction(String name, double share, int blocks, List<Integer> hotPath) {
  /** The busiest first. */
  public static List<HotFunction> allIn(MergedProfile merged, Annealing annealing) {
    Map<String, List<Integer>> paths =
        merged.hotPath(Merge.BAYES, annealing).blocks().stream()
            .collect(
                Collectors.groupingBy(
                    Block::function, Collectors.mapping(Block::id, Collectors.toList())));
    Map<String, Double> work = merged.recent().instructions();
    double whole = work.values().stream().reduce(0.0, Double::sum);
    return merged.recent().shapes().entrySet().stream()
        .map(function ->
            new HotFunction(
                function.getKey(),
                work.getOrDefault(function.getKey(), 0.0) / Math.max(1, whole),
                function.getValue().blockCount(),
                paths.getOrDefault(function.getKey(), List.of())))
        .sorted(
            Comparator.comparingDouble(HotFunction::share)
                .reversed()
                .thenComparing(HotFunction::name))
        .toList();
  }
}
