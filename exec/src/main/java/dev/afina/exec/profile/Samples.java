package dev.afina.exec.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps a profile small, however long its run was. */
final class Samples {
  static final int MOST_WHOLE_STACKS = 2000;

  /** The light stacks are cut to these depths in turn, until there are few enough. */
  private static final List<Integer> DEPTHS = List.of(8, 4, 2, 1, 0);

  private record Key(Category category, List<Frame> stack) {}

  private Samples() {}

  /** One sample for each stack, the costliest first, with the same shares in all. */
  static List<Sample> merged(List<Sample> samples) {
    List<Sample> all = merged(samples, Integer.MAX_VALUE);
    for (int depth : DEPTHS) {
      if (all.size() > 2 * MOST_WHOLE_STACKS) {
        List<Sample> shortened = new ArrayList<>(all.subList(0, MOST_WHOLE_STACKS));
        shortened.addAll(merged(all.subList(MOST_WHOLE_STACKS, all.size()), depth));
        all = merged(shortened, Integer.MAX_VALUE);
      }
    }
    return all;
  }

  private static List<Sample> merged(List<Sample> samples, int depth) {
    Map<Key, Double> shares = new LinkedHashMap<>();
    for (Sample sample : samples) {
      List<Frame> stack = sample.stack().subList(0, Math.min(depth, sample.stack().size()));
      shares.merge(new Key(sample.category(), stack), sample.share(), Double::sum);
    }
    return shares.entrySet().stream()
        .filter(it -> it.getValue() > 0)
        .map(it -> new Sample(it.getKey().category(), it.getKey().stack(), it.getValue()))
        .sorted(Comparator.comparingDouble(Sample::share).reversed())
        .toList();
  }
}
