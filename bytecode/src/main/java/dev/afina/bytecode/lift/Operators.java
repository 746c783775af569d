package dev.afina.bytecode.lift;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Opcodes;

/** The operators and intrinsics of lifted code. A JDK call is {@code owner.name(descriptor)}. */
public final class Operators {
  /** Java's {@code >>>}. */
  public static final String UNSIGNED_SHIFT = "unsigned_shift";

  /** The identity function. The scheduler may neither move nor drop its argument. */
  public static final String PINNED = "pinned";

  /** Throws unless its argument holds. It stands for a side exit, or for an assumption. */
  public static final String REQUIRE = "require";

  /** {@code System.arraycopy}, from one element on to another, of so many elements. */
  public static final String COPY = "copy";

  /** Holds if no part of its arguments wraps around. Only an inspection can tell. */
  public static final String NO_OVERFLOW = "no_overflow";

  /** The limit of a loop that only a {@code Break} ends. Its trips are counted after lifting. */
  public static final Expr UNCOUNTED = new Expr.Call("uncounted", List.of(), Type.INT);

  /** The opcode of each operator on ints. Those for the other types follow it. */
  public static final Map<Operator, Integer> OPCODES =
      Map.of(
          Operator.ADD,
          Opcodes.IADD,
          Operator.SUBTRACT,
          Opcodes.ISUB,
          Operator.MULTIPLY,
          Opcodes.IMUL,
          Operator.DIVIDE,
          Opcodes.IDIV,
          Operator.REMAINDER,
          Opcodes.IREM,
          Operator.BIT_AND,
          Opcodes.IAND,
          Operator.BIT_OR,
          Opcodes.IOR,
          Operator.BIT_XOR,
          Opcodes.IXOR,
          Operator.SHIFT_LEFT,
          Opcodes.ISHL,
          Operator.SHIFT_RIGHT,
          Opcodes.ISHR);

  /** In the order of {@code ifeq} to {@code ifle}, so index {@code i ^ 1} negates index i. */
  public static final List<Operator> RELATIONS =
      List.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.GREATER_EQUAL,
          Operator.GREATER,
          Operator.LESS_EQUAL);

  /** How a loop compares its counter with its limit. */
  public static final Map<Node.Bound, Operator> LOOP_TESTS =
      Map.of(
          Node.Bound.BELOW,
          Operator.LESS,
          Node.Bound.UP_TO,
          Operator.LESS_EQUAL,
          Node.Bound.ABOVE,
          Operator.GREATER,
          Node.Bound.DOWN_TO,
          Operator.GREATER_EQUAL);

  private Operators() {}

  /** The statement that makes a version fail unless {@code condition} holds. */
  public static Node require(Expr condition) {
    return new Node.Observe(new Expr.Call(REQUIRE, List.of(condition), Type.INT));
  }

  /** The relation that holds with the operands swapped. */
  public static Operator mirrored(Operator relation) {
    return switch (relation) {
      case LESS -> Operator.GREATER;
      case LESS_EQUAL -> Operator.GREATER_EQUAL;
      case GREATER -> Operator.LESS;
      case GREATER_EQUAL -> Operator.LESS_EQUAL;
      default -> relation;
    };
  }

  /** Looks a value up in one of these tables, and returns its key. */
  static <K, V> Optional<K> keyOf(Map<K, V> table, V value) {
    return table.keySet().stream().filter(key -> value.equals(table.get(key))).findFirst();
  }
}
