package dev.afina.jit.learn;

import dev.afina.bytecode.Features;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Brings the chosen features to the range from 0 to 1, so that none dominates a distance. It takes
 * logarithms, since sizes span four powers of ten.
 *
 * @param largest for each feature, its largest logarithm in training
 */
record Scaling(List<String> features, List<Double> largest) {
  Scaling {
    features = List.copyOf(features);
    largest = List.copyOf(largest);
  }

  static Scaling of(List<String> features, List<Example> examples) {
    return new Scaling(
        features,
        features.stream()
            .map(name ->
                examples.stream().mapToDouble(it -> logarithm(it.features(), name)).max().orElse(0))
            .toList());
  }

  List<Double> apply(Features method) {
    return IntStream.range(0, features.size())
        .mapToObj(index ->
            largest.get(index) == 0
                ? 0
                : Math.min(1, logarithm(method, features.get(index)) / largest.get(index)))
        .toList();
  }

  private static double logarithm(Features method, String name) {
    return Math.log1p(method.get(name));
  }
}
