package dev.afina.source.differential;

import dev.afina.nest.Operator;
import java.util.List;

/** An expression of a generated nest, in no language yet. */
sealed interface Term {
  /** An integer. Only a loop's bound may be negative. */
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

  /** A call to the driver's function, which gives another small integer each time. */
  record Draw() implements Term {}

  default Term replace(Scalar scalar, Term value) {
    return switch (this) {
      case Scalar own -> own.equals(scalar) ? value : own;
      case Element(Array array, var subscripts) ->
          new Element(array, subscripts.stream().map(each -> each.replace(scalar, value)).toList());
      case Binary(Operator operator, Term left, Term right) ->
          left.replace(scalar, value).with(operator, right.replace(scalar, value));
      case Magnitude(Term operand) -> new Magnitude(operand.replace(scalar, value));
      case Root(Term operand) -> new Root(operand.replace(scalar, value));
      case Converted(Term operand, NumberType type) ->
          new Converted(operand.replace(scalar, value), type);
      case Whole _, Decimal _, Size _, Draw _ -> this;
    };
  }

  /** Whether it is made of constants and sizes alone. */
  default boolean isFixed() {
    return this instanceof Binary(_, Term left, Term right)
        ? left.isFixed() && right.isFixed()
        : this instanceof Whole || this instanceof Size;
  }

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
