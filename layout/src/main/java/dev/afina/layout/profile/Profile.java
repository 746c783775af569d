package dev.afina.layout.profile;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How often each edge was taken. An edge that never was has no count.
 *
 * @param shapes keyed by BOLT's function names
 */
public record Profile(Map<String, Shape> shapes, Map<Edge, Double> counts) {
  public static final Profile EMPTY = new Profile(Map.of(), Map.of());

  public double total() {
    return counts.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  public Optional<Shape.Body> bodyOf(Block block) {
    return Optional.ofNullable(shapes.get(block.function()))
        .map(shape -> shape.blocks().get(block.id()));
  }

  /**
   * {@code ownWeight} times this, plus {@code otherWeight} times {@code other}, whose shapes are
   * among these.
   */
  public Profile plus(double ownWeight, Profile other, double otherWeight) {
    return new Profile(
        shapes,
        Weights.of(counts)
            .joinedBy(other.counts, 0, (own, others) -> ownWeight * own + otherWeight * others)
            .withoutZeros());
  }

  /** With other counts for some of its edges. */
  public Profile with(Map<Edge, Double> changed) {
    Map<Edge, Double> all = new LinkedHashMap<>(counts);
    all.putAll(changed);
    return new Profile(shapes, all);
  }

  /** How often each block began. */
  public Map<Block, Double> frequencies() {
    Map<Block, Double> frequencies = new LinkedHashMap<>();
    counts.forEach((edge, count) -> {
      if (edge.kind() != Edge.Kind.CALL) {
        frequencies.merge(edge.to(), count, Double::sum);
      }
    });
    return frequencies;
  }

  /** How many instructions each function executed. */
  public Map<String, Double> instructions() {
    Map<String, Double> executed = new LinkedHashMap<>();
    frequencies()
        .forEach((block, count) ->
            executed.merge(
                block.function(),
                count * bodyOf(block).map(Shape.Body::instructions).orElse(0),
                Double::sum));
    return executed;
  }
}
