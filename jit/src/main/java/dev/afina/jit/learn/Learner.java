package dev.afina.jit.learn;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.Features;
import dev.afina.exec.BadInput;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * An algorithm with its settings.
 *
 * @param parameters those that are left out get their defaults
 * @param features the names of the features that it may use
 */
public record Learner(Algorithm algorithm, Map<String, Double> parameters, List<String> features) {
  private static final double LARGEST_PARAMETER = 10_000;

  public Learner {
    Map<String, Double> all = new TreeMap<>(algorithm.defaults());
    parameters.forEach((name, value) -> {
      if (all.replace(name, value) == null) {
        throw new BadInput(
            "usage",
            "%s has no parameter `%s`; it has %s"
                .formatted(algorithm, name, String.join(", ", all.keySet())));
      }
      double largest = name.equals("fraction") ? 1 : LARGEST_PARAMETER;
      if (!(value > 0 && value <= largest)) {
        throw new BadInput(
            "usage", "`%s` must be above 0 and at most %.0f".formatted(name, largest));
      }
    });
    parameters = Collections.unmodifiableMap(all);
    features = features.stream().distinct().toList();
    for (String name : features) {
      if (!Features.NAMES.contains(name)) {
        throw new BadInput(
            "usage",
            "`%s` is no feature; choose from %s"
                .formatted(name, String.join(", ", Features.NAMES)));
      }
    }
  }

  /** With its defaults, on all features. */
  public static Learner of(Algorithm algorithm) {
    return new Learner(algorithm, Map.of(), Features.NAMES);
  }

  double real(String parameter) {
    return requireNonNull(parameters.get(parameter));
  }

  int whole(String parameter) {
    return (int) Math.ceil(real(parameter));
  }

  /** The same {@code examples} always give the same model. */
  public Model learn(List<Example> examples) {
    if (examples.isEmpty()) {
      throw new BadInput(
          "no-examples", "there are no rows to learn from; run `afina jit train` first");
    }
    Scaling scaling = Scaling.of(features, examples);
    List<Point> points = Point.of(examples, scaling);
    Classifier classifier =
        switch (algorithm) {
          case KNN -> new Neighbours(points, whole("k"), Double.MAX_VALUE);
          case RADIUS -> new Neighbours(points, points.size(), real("radius"));
          case TREE, FOREST, SVM, LOGISTIC -> new TribuoTrainer(this).train(points);
        };
    List<String> programs = examples.stream().map(Example::program).distinct().toList();
    return new Model(this, programs, scaling, classifier);
  }

  @Override
  public String toString() {
    return parameters.entrySet().stream()
        .map(it ->
            it.getKey()
                + "="
                + BigDecimal.valueOf(it.getValue()).stripTrailingZeros().toPlainString())
        .collect(
            Collectors.joining(", ", algorithm + " (", ") on " + features.size() + " features"));
  }
}
