package dev.afina.ir.text;

import dev.afina.ir.Expr;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Operator;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable.Home;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the printer and the parser agree on: the words, and the defaults that a text leaves out. */
final class Syntax {
  static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  static final Pattern REAL = Pattern.compile("[0-9]+\\.[0-9]+(?:e-?[0-9]+)?");
  static final Pattern TYPE = Pattern.compile("bool|[iufcb](?:8|[1-9][0-9]{1,2})");

  /** The precedence of an operator that is written like a call. */
  static final int CALL_LIKE = 0;

  /** The precedence of a prefix operator, above that of every infix one. */
  static final int PREFIX = 11;

  /**
   * The words that start an item, a statement or an expression, or could be taken for the next
   * statement.
   */
  private static final Set<String> KEYWORDS =
      Set.of(
          ("var nest version for if else continue break block opaque declare observe true false"
                  + " literal select paren macro disjoint min max eqv neqv column_major strided"
                  + " computed")
              .split(" "));

  /** How an operator is written. A higher precedence binds more tightly. */
  record Symbol(String text, int precedence) {}

  private Syntax() {}

  /** Any other name is written between backquotes. */
  static boolean isPlainName(String name) {
    return WORD.matcher(name).matches()
        && !KEYWORDS.contains(name)
        && !TYPE.matcher(name).matches();
  }

  static Symbol symbol(Operator operator) {
    return switch (operator) {
      case OR -> new Symbol("||", 1);
      case AND -> new Symbol("&&", 2);
      case BIT_OR -> new Symbol("|", 3);
      case BIT_XOR -> new Symbol("^", 4);
      case BIT_AND -> new Symbol("&", 5);
      case EQUAL -> new Symbol("==", 6);
      case NOT_EQUAL -> new Symbol("!=", 6);
      case LESS -> new Symbol("<", 6);
      case LESS_EQUAL -> new Symbol("<=", 6);
      case GREATER -> new Symbol(">", 6);
      case GREATER_EQUAL -> new Symbol(">=", 6);
      case SHIFT_LEFT -> new Symbol("<<", 7);
      case SHIFT_RIGHT -> new Symbol(">>", 7);
      case ADD -> new Symbol("+", 8);
      case SUBTRACT -> new Symbol("-", 8);
      case MULTIPLY -> new Symbol("*", 9);
      case DIVIDE -> new Symbol("/", 9);
      case REMAINDER -> new Symbol("%", 9);
      case POWER -> new Symbol("**", 10);
      case MIN -> new Symbol("min", CALL_LIKE);
      case MAX -> new Symbol("max", CALL_LIKE);
      case EQUIVALENT -> new Symbol("eqv", CALL_LIKE);
      case NOT_EQUIVALENT -> new Symbol("neqv", CALL_LIKE);
    };
  }

  static String symbol(Expr.Prefix operator) {
    return switch (operator) {
      case NEGATE -> "-";
      case NOT -> "!";
      case BIT_NOT -> "~";
    };
  }

  /** The first letter of a type. */
  static char letter(Type.Kind kind) {
    return switch (kind) {
      case SIGNED -> 'i';
      case UNSIGNED -> 'u';
      case REAL -> 'f';
      case COMPLEX -> 'c';
      case BOOLEAN -> 'b';
    };
  }

  static String word(Enum<?> constant) {
    return constant == Bound.BY_STEP ? "to" : constant.name().toLowerCase(Locale.ROOT);
  }

  static List<String> defaultSpelling(String name, Shape shape, Home home) {
    if (shape.rank() == 0 || home == Home.NEST) {
      return shape.rank() == 0 ? List.of(name) : List.of();
    }
    boolean fortran = shape.columnMajor();
    List<String> pieces = new ArrayList<>(List.of(name + (fortran ? "(" : "[")));
    pieces.addAll(Collections.nCopies(shape.rank() - 1, fortran ? ", " : "]["));
    pieces.add(fortran ? ")" : "]");
    return pieces;
  }

  static Type defaultType(long literal) {
    return literal == (int) literal ? Type.INT : Type.LONG;
  }

  static Type defaultType(Expr.Prefix operator, Expr operand) {
    return operator == Expr.Prefix.NOT ? Type.BOOLEAN : operand.type();
  }

  static Type defaultType(Operator operator, List<Expr> operands) {
    return switch (operator) {
      case OR, AND, EQUIVALENT, NOT_EQUIVALENT -> Type.BOOLEAN;
      case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> Type.BOOLEAN;
      default -> widest(operands);
    };
  }

  /** Reals come before integers, then more bits before fewer, then the first before the rest. */
  static Type widest(List<Expr> operands) {
    return operands.stream()
        .map(Expr::type)
        .reduce((a, b) -> (a.rounds() == b.rounds() ? b.bits() > a.bits() : b.rounds()) ? b : a)
        .orElse(Type.DOUBLE);
  }
}
