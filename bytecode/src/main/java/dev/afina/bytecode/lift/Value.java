package dev.afina.bytecode.lift;

import dev.afina.ir.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The symbolic value of one entry of the operand stack, or of a local. */
sealed interface Value {
  Value map(UnaryOperator<Expr> change);

  default boolean isWide() {
    return false;
  }

  record Numeric(Expr expr) implements Value {
    @Override
    public Value map(UnaryOperator<Expr> change) {
      return new Numeric(change.apply(expr));
    }

    @Override
    public boolean isWide() {
      return expr.type().bits() == Long.SIZE;
    }
  }

  /** An input that is an object or an array, or a row of one. */
  record Reference(int slot, String name, String descriptor, List<Expr> subscripts)
      implements Value {
    @Override
    public Value map(UnaryOperator<Expr> change) {
      return new Reference(slot, name, descriptor, subscripts.stream().map(change).toList());
    }

    Reference at(Expr subscript) {
      return new Reference(
          slot,
          name,
          descriptor,
          Stream.concat(subscripts.stream(), Stream.of(subscript)).toList());
    }

    /** The rank of the whole input, however many subscripts it has. */
    int rank() {
      return descriptor.lastIndexOf('[') + 1;
    }
  }

  /**
   * The result of {@code lcmp} and its like, which only a jump may use.
   *
   * @param unordered the result if either side is NaN
   */
  record Comparison(Expr left, Expr right, int unordered) implements Value {
    @Override
    public Value map(UnaryOperator<Expr> change) {
      return new Comparison(change.apply(left), change.apply(right), unordered);
    }
  }
}
