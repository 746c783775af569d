package dev.afina.bytecode.lift;

import dev.afina.ir.Expr;
import dev.afina.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Maps Java's primitive types to the IR's. */
public final class Primitives {
  public static final Type FLOAT = new Type(Type.Kind.REAL, 32, "");

  /**
   * In the order of the typed opcodes, as {@code iadd}, {@code ladd}, {@code fadd}, {@code dadd}.
   */
  static final List<Type> COMPUTATIONAL = List.of(Type.INT, Type.LONG, FLOAT, Type.DOUBLE);

  private static final Map<String, Type> BY_DESCRIPTOR =
      Map.of(
          "Z",
          new Type(Type.Kind.SIGNED, 8, "boolean"),
          "B",
          new Type(Type.Kind.SIGNED, 8, ""),
          "C",
          new Type(Type.Kind.UNSIGNED, 16, ""),
          "S",
          new Type(Type.Kind.SIGNED, 16, ""),
          "I",
          Type.INT,
          "J",
          Type.LONG,
          "F",
          FLOAT,
          "D",
          Type.DOUBLE);

  private Primitives() {}

  /** Empty for a class. */
  static Optional<Type> of(String descriptor) {
    return Optional.ofNullable(BY_DESCRIPTOR.get(descriptor));
  }

  /** The IR's booleans become ints, and the program's booleans become bytes. */
  public static String descriptorOf(Type type) {
    return switch (type.kind()) {
      case REAL -> type.bits() == Long.SIZE ? "D" : "F";
      case UNSIGNED -> "C";
      default ->
          switch (type.bits()) {
            case Byte.SIZE -> "B";
            case Short.SIZE -> "S";
            case Long.SIZE -> "J";
            default -> "I";
          };
    };
  }

  /** Widens a small integer to an int, as the operand stack does. */
  static Expr widened(Expr value) {
    return value.type().bits() < Integer.SIZE ? new Expr.Cast(value, Type.INT) : value;
  }

  static Expr literal(Number value) {
    if (value instanceof Double || value instanceof Float) {
      return new Expr.Literal(
          Double.toString(value.doubleValue()), value instanceof Float ? FLOAT : Type.DOUBLE);
    }
    return new Expr.IntegerLiteral(value.longValue(), value instanceof Long ? Type.LONG : Type.INT);
  }
}
