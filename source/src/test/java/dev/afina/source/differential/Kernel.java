package dev.afina.source.differential;

import java.util.List;

/**
 * A procedure around one random nest.
 *
 * @param readAfter the scalars whose values are results
 * @param calls the sizes that it is called with
 */
record Kernel(
    long seed,
    Style style,
    List<Array> arrays,
    Statement.Loop nest,
    List<Term.Scalar> readAfter,
    List<Sizes> calls) {

  /** The values of the arguments of these names. */
  record Sizes(int n, int m, int p) {}

  String name() {
    return "kernel" + seed;
  }

  /** The scalars that are declared, and given a value, before the nest. */
  static List<Term.Scalar> declaredBefore(Statement nest) {
    return nest.scalars().filter(scalar -> !scalar.local()).distinct().toList();
  }
}
