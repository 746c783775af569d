package dev.afina.source.differential;

import java.util.List;
import java.util.function.Function;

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

  /** Whether a function computes the subscripts of {@code array}. */
  boolean callsForIndex(Array array) {
    return array.layout() == Array.Layout.FLAT && array.rank() > 1 && seed / 8 % 3 == 0;
  }

  boolean callsForIndex() {
    return arrays.stream().anyMatch(this::callsForIndex);
  }

  /** The flat subscript of {@code element}, as calls of {@code function}. */
  static String index(String function, Term.Element element, Function<Term, String> print) {
    String stride = print.apply(element.array().stride());
    return element.subscripts().stream()
        .map(print)
        .reduce((row, column) -> "%s(%s, %s, %s)".formatted(function, row, column, stride))
        .orElseThrow();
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
