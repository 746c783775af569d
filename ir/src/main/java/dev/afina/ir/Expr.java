package dev.afina.ir;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A typed expression without side effects. Operands keep their own types: the language's implicit
 * conversions are not written out. A printer adds the parentheses that the tree's shape needs.
 */
public sealed interface Expr {
  Type type();

  /** The direct subexpressions that decide the value. */
  default List<Expr> operands() {
    return List.of();
  }

  /** The same operation on {@code change} of each direct subexpression. */
  default Expr map(UnaryOperator<Expr> change) {
    return this;
  }

  /** This expression and all that it contains, parents first. */
  default Stream<Expr> walk() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Expr::walk));
  }

  /** This expression without the parentheses and macros around it. */
  default Expr bare() {
    return this;
  }

  /** An integer written in digits. A named constant is a {@link Variable}. */
  record IntegerLiteral(long value, Type type) implements Expr {}

  /** True or false. */
  record BooleanLiteral(boolean value) implements Expr {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }
  }

  /** Any other constant, in the user's spelling. */
  record Literal(String text, Type type) implements Expr {}

  /** A scalar, a loop counter or an array element. Subscripts stand in the order of the source. */
  record Access(Variable variable, List<Expr> subscripts) implements Expr {
    public Access {
      subscripts = List.copyOf(subscripts);
    }

    public static Access of(Variable scalar) {
      return new Access(scalar, List.of());
    }

    @Override
    public Type type() {
      return variable.type();
    }

    @Override
    public List<Expr> operands() {
      return subscripts;
    }

    @Override
    public Access map(UnaryOperator<Expr> change) {
      return new Access(variable, subscripts.stream().map(change).toList());
    }
  }

  /** An operator with one operand. */
  enum Prefix {
    NEGATE,
    NOT,
    BIT_NOT
  }

  /** {@code -x}, {@code .not. x} or {@code ~x}. */
  record Unary(Prefix operator, Expr operand, Type type) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Unary(operator, change.apply(operand), type);
    }
  }

  /** Arithmetic, a comparison or logic. The last two have a boolean type in every language. */
  record Binary(Operator operator, Expr left, Expr right, Type type) implements Expr {
    /** Whether its operator is one of {@code operators}. */
    public boolean is(Operator... operators) {
      return List.of(operators).contains(operator);
    }

    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Binary(operator, change.apply(left), change.apply(right), type);
    }
  }

  /** {@code c ? a : b}, or {@code merge(a, b, c)}. */
  record Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Type type) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(condition, whenTrue, whenFalse);
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Conditional(
          change.apply(condition), change.apply(whenTrue), change.apply(whenFalse), type);
    }
  }

  /** An explicit conversion. */
  record Cast(Expr operand, Type type) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Cast(change.apply(operand), type);
    }
  }

  /** A call whose result depends on its arguments' values alone, and that has no other effect. */
  record Call(String function, List<Expr> arguments, Type type) implements Expr {
    /** The function that rounds a double towards zero. Each writer has its own name for it. */
    public static final String TRUNCATE = "__builtin_trunc";

    public Call {
      arguments = List.copyOf(arguments);
    }

    @Override
    public List<Expr> operands() {
      return arguments;
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Call(function, arguments.stream().map(change).toList(), type);
    }
  }

  /** Parentheses that must be printed. */
  record Parenthesized(Expr inner) implements Expr {
    @Override
    public Type type() {
      return inner.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(inner);
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Parenthesized(change.apply(inner));
    }

    @Override
    public Expr bare() {
      return inner.bare();
    }
  }

  /**
   * An expression that is analysed as {@code meaning}, but printed in the user's spelling: a macro,
   * a statement function, a call with keywords. A change reaches the text through the arguments
   * alone, so what occurs only in the meaning can be neither renamed nor replaced.
   *
   * @param spelling the text around the arguments, one piece more than there are arguments
   */
  record Macro(Expr meaning, List<String> spelling, List<Expr> arguments) implements Expr {
    public Macro {
      spelling = List.copyOf(spelling);
      arguments = List.copyOf(arguments);
    }

    /** In C, a function's meaning is in two pairs of parentheses, or in one if it is an element. */
    public boolean isCall() {
      return meaning instanceof Parenthesized outer
          && (outer.inner() instanceof Parenthesized || outer.inner() instanceof Access);
    }

    @Override
    public Type type() {
      return meaning.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(meaning);
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Macro(change.apply(meaning), spelling, arguments.stream().map(change).toList());
    }

    @Override
    public Expr bare() {
      return meaning.bare();
    }
  }

  /**
   * Whether the memory from one element through another shares no byte with a second such range. It
   * reads addresses, never values.
   */
  record Disjoint(Access first, Access last, Access otherFirst, Access otherLast) implements Expr {
    @Override
    public Type type() {
      return Type.BOOLEAN;
    }

    @Override
    public List<Expr> operands() {
      return List.of(first, last, otherFirst, otherLast);
    }

    @Override
    public Expr map(UnaryOperator<Expr> change) {
      return new Disjoint(
          first.map(change), last.map(change), otherFirst.map(change), otherLast.map(change));
    }
  }
}
