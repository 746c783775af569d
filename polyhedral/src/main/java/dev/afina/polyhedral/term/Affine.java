package dev.afina.polyhedral.term;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A sum of multiples of names, plus a constant. */
public record Affine(Map<String, Long> coefficients, long constant) implements Term {
  public static final Affine ZERO = of(0);

  public Affine {
    Map<String, Long> sorted = new TreeMap<>(coefficients);
    sorted.values().removeIf(coefficient -> coefficient == 0);
    coefficients = Collections.unmodifiableMap(sorted);
  }

  public static Affine of(long constant) {
    return new Affine(Map.of(), constant);
  }

  public static Affine of(String name) {
    return new Affine(Map.of(name, 1L), 0);
  }

  public boolean isConstant() {
    return coefficients.isEmpty();
  }

  public long coefficient(String name) {
    return coefficients.getOrDefault(name, 0L);
  }

  public Affine add(Affine other) {
    Map<String, Long> sum = new HashMap<>(coefficients);
    other.coefficients.forEach((name, coefficient) -> sum.merge(name, coefficient, Long::sum));
    return new Affine(sum, constant + other.constant);
  }

  @Override
  public Affine times(long factor) {
    Map<String, Long> scaled = new HashMap<>(coefficients);
    scaled.replaceAll((_, coefficient) -> coefficient * factor);
    return new Affine(scaled, constant * factor);
  }

  /** The multiples of the names that {@code kept} accepts, without the constant. */
  public Affine keeping(Predicate<String> kept) {
    Map<String, Long> part = new HashMap<>(coefficients);
    part.keySet().removeIf(kept.negate());
    return new Affine(part, 0);
  }

  /** How much this changes when each name changes by its entry in {@code direction}. */
  public long changeAlong(Map<String, Long> direction) {
    return direction.entrySet().stream()
        .mapToLong(step -> step.getValue() * coefficient(step.getKey()))
        .sum();
  }

  @Override
  public Stream<String> names() {
    return coefficients.keySet().stream();
  }

  @Override
  public Term substitute(Map<String, ? extends Term> values) {
    Term sum = of(constant);
    for (Map.Entry<String, Long> entry : coefficients.entrySet()) {
      Term value = values.get(entry.getKey());
      sum = sum.plus((value == null ? of(entry.getKey()) : value).times(entry.getValue()));
    }
    return sum;
  }
}
