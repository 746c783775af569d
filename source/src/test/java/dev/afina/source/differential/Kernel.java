package dev.afina.source.differential;

import java.util.List;

/**
 * A procedure around random loops.
 *
 * @param readAfter the scalars whose values are results
 * @param calls the sizes that it is called with
 */
record Kernel(
    long seed,
    Style style,
    List<Array> arrays,
    List<Statement> body,
    List<Term.Scalar> readAfter,
    List<Sizes> calls) {

  /** The values of the arguments of these names. */
  record Sizes(int n, int m, int p) {}

  String name() {
    return "kernel" + seed;
  }

  /** The scalars that are declared, and given a value, before the nest. */
  static List<Term.Scalar> declaredBefore(List<Statement> body) {
    return body.stream()
        .flatMap(Statement::scalars)
        .filter(scalar -> !scalar.local())
        .distinct()
        .toList();
  }
}
