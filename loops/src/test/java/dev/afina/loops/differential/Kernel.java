package dev.afina.loops.differential;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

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
    List<Sizes> calls,
    Variants variants) {

  /** The values of the arguments of these names. */
  record Sizes(int n, int m, int p) {}

  String name() {
    return "kernel" + seed;
  }

  Kernel with(List<Statement> newBody) {
    return new Kernel(seed, style, arrays, newBody, readAfter, calls, variants);
  }

  Kernel with(Variants newVariants) {
    return new Kernel(seed, style, arrays, body, readAfter, calls, newVariants);
  }

  /** Whether the two configurations make different programs of it. */
  boolean isDependent() {
    return !variants.variations().isEmpty();
  }

  NumberType typeOf(Array array, Configuration configuration) {
    return variants.typeOf(array.name()).map(type -> type.in(configuration)).orElse(array.type());
  }

  /** How many elements the driver must give each array. */
  int elements() {
    boolean hasCube = arrays.stream().anyMatch(array -> array.rank() == 3);
    // One more row leaves room for a pointer that starts a little way in.
    return hasCube ? Array.ELEMENTS : Array.WIDE * (Array.WIDE + 1);
  }

  Stream<Statement> statements() {
    return body.stream().flatMap(Statement::walk);
  }

  <T extends Statement> Stream<T> statements(Class<T> kind) {
    return statements().filter(kind::isInstance).map(kind::cast);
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
