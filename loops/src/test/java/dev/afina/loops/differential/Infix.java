package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.function.Function;

/** What C and Fortran agree on about operators: precedence, and most symbols. */
final class Infix {
  private static final int ATOM = 5;

  private Infix() {}

  static String print(Term.Binary term, String symbol, Function<Term, String> printer) {
    int own = precedence(term);
    boolean logical = own == 1;
    String left = printer.apply(term.left());
    String right = printer.apply(term.right());
    // gcc warns of && inside || without them.
    boolean wrapLeft = precedence(term.left()) < own || (logical && precedence(term.left()) == own);
    boolean wrapRight = precedence(term.right()) <= own;
    return wrapped(left, wrapLeft) + " " + symbol + " " + wrapped(right, wrapRight);
  }

  static String commonSymbol(Operator operator) {
    return switch (operator) {
      case ADD -> "+";
      case SUBTRACT -> "-";
      case MULTIPLY -> "*";
      case DIVIDE -> "/";
      case LESS -> "<";
      case LESS_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_EQUAL -> ">=";
      case EQUAL -> "==";
      default -> throw new IllegalArgumentException("the languages differ about " + operator);
    };
  }

  private static String wrapped(String text, boolean needed) {
    return needed ? "(" + text + ")" : text;
  }

  private static int precedence(Term term) {
    if (!(term instanceof Term.Binary(Operator operator, _, _))) {
      return ATOM;
    }
    return switch (operator) {
      case MIN, MAX -> ATOM;
      case MULTIPLY, DIVIDE, REMAINDER -> 4;
      case ADD, SUBTRACT -> 3;
      case AND, OR -> 1;
      default -> 2;
    };
  }
}
