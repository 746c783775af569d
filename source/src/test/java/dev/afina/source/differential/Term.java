package dev.afina.source.differential;

import dev.afina.nest.Operator;
import java.util.List;

/** An expression of a generated nest, in no language yet. */
sealed interface Term {
  /** An integer that is not negative. */
  record Whole(int value) implements Term {}

  /** A real constant, such as 0.25. */
  record Decimal(String digits, NumberType type) implements Term {}

  /** An integer argument of the kernel. */
  record Size(String name) implements Term {}

  /**
   * A counter or another variable.
   *
   * @param local whether C declares it where it is defined, and not before the nest
   */
  record Scalar(String name, NumberType type, boolean local) implements Term {}

  /** An element of an array, whatever its layout. */
  record Element(Array array, List<Term> subscripts) implements Term {}

  /** Arithmetic, a comparison or logic. */
  record Binary(Operator operator, Term left, Term right) implements Term {}

  /** The absolute value of a real. */
  record Magnitude(Term operand) implements Term {}

  /** The square root. */
  record Root(Term operand) implements Term {}

  /** An integer, converted for use as a value. */
  record Converted(Term operand, NumberType type) implements Term {}

  default Term with(Operator operator, Term right) {
    return new Binary(operator, this, right);
  }

  /** The sum as a person writes it: {@code n - 2}, never {@code n - 1 + -1}. */
  default Term plus(int offset) {
    return switch (this) {
      case Whole(int value) -> new Whole(value + offset);
      case Binary(Operator operator, Term left, Whole(int value)) when operator == Operator.ADD ->
          left.plus(offset + value);
      case Binary(Operator operator, Term left, Whole(int value))
          when operator == Operator.SUBTRACT ->
          left.plus(offset - value);
      default ->
          offset == 0
              ? this
              : with(offset > 0 ? Operator.ADD : Operator.SUBTRACT, new Whole(Math.abs(offset)));
    };
  }
}
