package dev.afina.layout.profile;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An unchanging map from the edges of a graph to numbers, in a fixed order. The runs of a program
 * list nearly the same edges in the same order, so joining two takes few lookups, and the result
 * shares its keys. With hash maps, most of a large merge is spent in copying them.
 */
public final class Weights<K> extends AbstractMap<K, Double> {
  private final List<K> keys;
  private final double[] values;

  /** Filled at the first lookup, and shared by all that share the keys. */
  private final Map<Object, Integer> indices;

  /** Each key may be added only once. */
  public static final class Builder<K> {
    private final List<K> keys = new ArrayList<>();
    private final DoubleStream.Builder values = DoubleStream.builder();

    public void add(K key, double value) {
      keys.add(key);
      values.add(value);
    }

    public Weights<K> build() {
      return new Weights<>(keys, values.build().toArray(), new HashMap<>());
    }
  }

  private Weights(List<K> keys, double[] values, Map<Object, Integer> indices) {
    this.keys = keys;
    this.values = values;
    this.indices = indices;
  }

  public static <K> Weights<K> of(Map<K, Double> map) {
    if (map instanceof Weights<K> weights) {
      return weights;
    }
    Builder<K> builder = new Builder<>();
    map.forEach(builder::add);
    return builder.build();
  }

  /** The same keys with other values. */
  public Weights<K> mapped(ToDoubleBiFunction<K, Double> function) {
    double[] results = new double[size()];
    Arrays.setAll(results, index -> function.applyAsDouble(keys.get(index), values[index]));
    return new Weights<>(keys, results, indices);
  }

  /**
   * Combines both maps, with this one's keys first. A side that lacks a key gives {@code absent}.
   */
  public Weights<K> joinedBy(Map<K, Double> others, double absent, DoubleBinaryOperator join) {
    double[] results = new double[size() + others.size()];
    Arrays.fill(results, absent);
    List<K> all = new ArrayList<>(keys);
    int next = 0;
    for (Entry<K, Double> other : others.entrySet()) {
      K key = other.getKey();
      int index = next < size() && keys.get(next).equals(key) ? next : indexOf(key);
      if (index < 0) {
        results[all.size()] = other.getValue();
        all.add(key);
      } else {
        results[index] = other.getValue();
        next = index + 1;
      }
    }
    double[] joined = new double[all.size()];
    Arrays.setAll(
        joined,
        index -> join.applyAsDouble(index < size() ? values[index] : absent, results[index]));
    return all.size() == size()
        ? new Weights<>(keys, joined, indices)
        : new Weights<>(all, joined, new HashMap<>());
  }

  Weights<K> withoutZeros() {
    if (Arrays.stream(values).noneMatch(value -> value == 0)) {
      return this;
    }
    Builder<K> kept = new Builder<>();
    IntStream.range(0, size())
        .filter(index -> values[index] != 0)
        .forEach(index -> kept.add(keys.get(index), values[index]));
    return kept.build();
  }

  private int indexOf(@Nullable Object key) {
    synchronized (indices) {
      for (int index = indices.size(); index < size(); index++) {
        indices.put(keys.get(index), index);
      }
      return indices.getOrDefault(key, -1);
    }
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return indexOf(key) >= 0;
  }

  @Override
  public @Nullable Double get(@Nullable Object key) {
    int index = indexOf(key);
    return index < 0 ? null : values[index];
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public Set<Entry<K, Double>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, Double>> iterator() {
        return IntStream.range(0, size())
            .mapToObj(index -> Map.entry(keys.get(index), values[index]))
            .iterator();
      }

      @Override
      public int size() {
        return values.length;
      }
    };
  }
}
