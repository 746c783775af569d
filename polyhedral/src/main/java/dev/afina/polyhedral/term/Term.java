package dev.afina.polyhedral.term;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An integer or a truth value that isl can reason about exactly. */
public sealed interface Term permits Affine, Operation {

  Stream<String> names();

  /** This term with each name in {@code values} replaced, all at once. */
  Term substitute(Map<String, ? extends Term> values);

  default Term plus(Term other) {
    return Operation.of(Operation.Kind.ADD, this, other);
  }

  default Term plus(long constant) {
    return plus(Affine.of(constant));
  }

  default Term minus(Term other) {
    return plus(other.times(-1));
  }

  default Term times(long factor) {
    return Operation.of(Operation.Kind.MULTIPLY, this, Affine.of(factor));
  }

  default Term atMost(Term other) {
    return Operation.of(Operation.Kind.AT_MOST, this, other);
  }

  default Term atLeast(Term other) {
    return other.atMost(this);
  }

  default Term below(Term other) {
    return Operation.of(Operation.Kind.BELOW, this, other);
  }

  default Term equalTo(Term other) {
    return Operation.of(Operation.Kind.EQUAL, this, other);
  }

  default Term between(Term low, Term high) {
    return atLeast(low).and(atMost(high));
  }

  /** Whether this is from 0 to {@code width - 1}. */
  default Term isOffsetIn(long width) {
    return between(Affine.ZERO, Affine.of(width - 1));
  }

  default Term and(Term other) {
    return all(List.of(this, other));
  }

  default Term or(Term other) {
    return any(List.of(this, other));
  }

  default Term negate() {
    return Operation.of(Operation.Kind.NOT, this);
  }

  /** The operands of {@code kind}, if this is such an operation; else this term alone. */
  default List<Term> parts(Operation.Kind kind) {
    return this instanceof Operation operation && operation.kind() == kind
        ? operation.operands()
        : List.of(this);
  }

  static Term all(List<? extends Term> conditions) {
    return Operation.of(Operation.Kind.AND, List.copyOf(conditions));
  }

  static Term any(List<? extends Term> conditions) {
    return Operation.of(Operation.Kind.OR, List.copyOf(conditions));
  }

  /** Whether {@code first} comes strictly before {@code second} in dictionary order. */
  static Term precedes(List<? extends Term> first, List<? extends Term> second) {
    Term later = Operation.FALSE;
    for (int level = first.size() - 1; level >= 0; level--) {
      Term left = first.get(level);
      Term right = second.get(level);
      later = left.below(right).or(left.equalTo(right).and(later));
    }
    return later;
  }

  static Term equal(List<? extends Term> first, List<? extends Term> second) {
    return all(
        IntStream.range(0, first.size())
            .mapToObj(k -> first.get(k).equalTo(second.get(k)))
            .toList());
  }
}
