package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.List;
import java.util.stream.Stream;

/** An expression of a generated nest, in no language yet. */
sealed interface Term {
  /** An integer. Only a loop's bound may be negative. */
  record Whole(int value) implements Term {}

  /** An integer that needs more than 32 bits. */
  record Wide() implements Term {
    static final String DIGITS = "3000000000";
  }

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

  /** A constant, a macro or a function that depends on the configuration. */
  record Use(Definition.Formula formula, List<Term> arguments) implements Term {}

  default Term replace(Term old, Term value) {
    if (equals(old)) {
      return value;
    }
    List<Term> parts = operands().stream().map(each -> each.replace(old, value)).toList();
    return switch (this) {
      case Element(Array array, _) -> new Element(array, parts);
      case Binary(Operator operator, _, _) -> parts.getFirst().with(operator, parts.getLast());
      case Magnitude _ -> new Magnitude(parts.getFirst());
      case Root _ -> new Root(parts.getFirst());
      case Converted(_, NumberType type) -> new Converted(parts.getFirst(), type);
      case Use(var formula, _) -> new Use(formula, parts);
      case Whole _, Wide _, Decimal _, Size _, Scalar _, Draw _ -> this;
    };
  }

  /** This term, and all those inside it. */
  default Stream<Term> subterms() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Term::subterms));
  }

  private List<Term> operands() {
    return switch (this) {
      case Element(_, var subscripts) -> subscripts;
      case Binary(_, Term left, Term right) -> List.of(left, right);
      case Magnitude(Term operand) -> List.of(operand);
      case Root(Term operand) -> List.of(operand);
      case Converted(Term operand, _) -> List.of(operand);
      case Use(_, var arguments) -> arguments;
      case Whole _, Wide _, Decimal _, Size _, Scalar _, Draw _ -> List.of();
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
