package dev.afina.loops.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a statement may use.
 *
 * @param counters of the loops around it, outermost first
 * @param indices those counters, and the integer temporaries that are defined
 * @param values the other scalars that are defined
 */
record Scope(List<Index> counters, List<Index> indices, List<Term.Scalar> values) {
  static final Scope EMPTY = new Scope(List.of(), List.of(), List.of());
  static final int GREATEST_SIZE = 20;
  static final int GREATEST_DEPTH = 4;

  /** A temporary passes its counter by at most 1, and a loop passes its bound by at most 1. */
  static final int GREATEST_INDEX = GREATEST_SIZE + 2 * GREATEST_DEPTH;

  /** An integer from {@code least} up to {@link #GREATEST_INDEX}. */
  record Index(Term.Scalar scalar, int least) {}

  int depth() {
    return counters.size();
  }

  Term.Scalar counter(int level) {
    return counters.get(level).scalar();
  }

  Scope withCounter(Index counter) {
    return new Scope(append(counters, counter), append(indices, counter), values);
  }

  Scope withIndex(Index index) {
    return new Scope(counters, append(indices, index), values);
  }

  Scope withValue(Term.Scalar value) {
    return new Scope(counters, indices, append(values, value));
  }

  private static <T> List<T> append(List<T> items, T last) {
    return Stream.concat(items.stream(), Stream.of(last)).toList();
  }
}
