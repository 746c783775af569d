package dev.afina.frontend.cxx.memory;

import dev.afina.ir.Expr;

/** What an expression stands for while a nest is read. An object is its {@link Place}. */
public interface Value {
  /** The result of a void function. */
  Value NOTHING = new Value() {};

  /** The null pointer. */
  Value NULL = new Value() {};

  /** What {@code malloc} or {@code calloc} gives, before a cast says what it is to hold. */
  record Allocation(boolean isZeroed) implements Value {}

  /** A number or a truth value. */
  record Scalar(Expr value) implements Value {}

  /** A pointer or an iterator. */
  record Pointer(Place element) implements Value {}
}
