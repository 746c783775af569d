package dev.afina.ir;

/** An operator with two operands. Integer division and remainder truncate. */
public enum Operator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  POWER,
  /** Of integers only: languages disagree about NaN, so that of reals is a call. */
  MIN,
  /** Of integers only. */
  MAX,
  LESS,
  LESS_EQUAL,
  GREATER,
  GREATER_EQUAL,
  EQUAL,
  NOT_EQUAL,
  AND,
  OR,
  EQUIVALENT,
  NOT_EQUIVALENT,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  SHIFT_LEFT,
  SHIFT_RIGHT
}
