package dev.afina.frontend.c.write;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTExpression;

/**
 * Prints expressions, keeping the association of the tree and the type of every operand.
 *
 * @param macroArguments as in {@link SourceMap}; it need not cover every macro
 */
record ExpressionPrinter(
    Dialect dialect,
    NameAllocator names,
    Map<List<String>, List<List<IASTExpression>>> macroArguments) {

  static String symbolOf(Operator operator) {
    return switch (operator) {
      case ADD -> "+";
      case SUBTRACT -> "-";
      case MULTIPLY -> "*";
      case DIVIDE -> "/";
      case REMAINDER -> "%";
      case LESS, MIN -> "<";
      case LESS_EQUAL -> "<=";
      case GREATER, MAX -> ">";
      case GREATER_EQUAL -> ">=";
      case EQUAL, EQUIVALENT -> "==";
      case NOT_EQUAL, NOT_EQUIVALENT -> "!=";
      case AND -> "&&";
      case OR -> "||";
      case BIT_AND -> "&";
      case BIT_OR -> "|";
      case BIT_XOR -> "^";
      case SHIFT_LEFT -> "<<";
      case SHIFT_RIGHT -> ">>";
      case POWER -> throw new IllegalArgumentException("C has no operator for powers");
    };
  }

  Doc print(Expr expression) {
    return switch (expression) {
      case Expr.IntegerLiteral(long value, Type type) -> Doc.of(dialect.literal(value, type));
      case Expr.BooleanLiteral(boolean value) -> Doc.of(value ? "1" : "0");
      case Expr.Literal literal -> Doc.of(literal.text());
      case Expr.Access access ->
          interleave(
              names.spellingOf(access.variable()),
              access.subscripts().stream()
                  .map(subscript -> print(plain(subscript, subscript.type())))
                  .toList());
      case Expr.Unary unary -> unary(unary);
      case Expr.Binary binary -> binary(binary);
      case Expr.Conditional(Expr condition, Expr whenTrue, Expr whenFalse, _) ->
          choice(
              operand(
                  condition,
                  condition.type().kind() == Type.Kind.BOOLEAN ? Precedence.OR : Precedence.PREFIX),
              whenTrue,
              whenFalse);
      case Expr.Cast cast when folded(cast) instanceof Expr.IntegerLiteral literal ->
          print(literal);
      case Expr.Cast(Expr operand, Type type) ->
          operand(operand, Precedence.PREFIX).between("(" + dialect.nameOf(type) + ")", "");
      case Expr.Call call ->
          Doc.separated(call.arguments().stream().map(this::print).toList(), ",")
              .between(call.function() + "(", ")");
      case Expr.Parenthesized(Expr inner) -> operand(inner, Precedence.PRIMARY);
      case Expr.Macro macro when isSetter(macro) -> print(macro.meaning());
      case Expr.Macro macro -> spelled(macro);
      case Expr.Disjoint ranges
          when ranges.otherLast().equals(ranges.first())
              && !ranges.otherFirst().equals(ranges.first()) ->
          endsBefore(ranges.last(), ranges.otherFirst());
      case Expr.Disjoint ranges ->
          Doc.separated(
              List.of(
                  endsBefore(ranges.last(), ranges.otherFirst()),
                  endsBefore(ranges.otherLast(), ranges.first())),
              " ||");
    };
  }

  /** {@code expression}, in parentheses if it binds more loosely than {@code least}. */
  Doc operand(Expr expression, Precedence least) {
    return Precedence.of(expression).compareTo(least) < 0
        ? print(expression).between("(", ")")
        : print(expression);
  }

  /** {@code value} without a suffix, if it is a literal that {@code context} converts anyway. */
  static Expr plain(Expr value, Type context) {
    return folded(value) instanceof Expr.IntegerLiteral(long number, Type type)
            && type.isInteger()
            && type.sameValuesAs(context)
            && number == (int) number
            && (number >= 0 || !type.isUnsigned())
        ? new Expr.IntegerLiteral(number, Type.INT)
        : value;
  }

  /** The statement {@code assign}, whose two sides are printed by the two functions. */
  Doc assignment(Node.Assign assign, Function<Expr, Doc> left, Function<Expr, Doc> right) {
    Node.Assign store = storable(assign);
    Expr target = store.target();
    Optional<Operator> update = store.update();
    Expr value = plain(store.value(), target.type());
    if (target instanceof Expr.Macro setter && isSetter(setter)) {
      return Doc.separated(List.of(spelled(setter), right.apply(value)), ",").between("", ");");
    }
    if (update.isPresent() && Precedence.of(update.get()) == Precedence.CHOICE) {
      value = new Expr.Binary(update.get(), target, store.value(), target.type());
      update = Optional.empty();
    }
    String symbol = " " + update.map(ExpressionPrinter::symbolOf).orElse("") + "= ";
    return new Doc.Concat(List.of(left.apply(target), right.apply(value).between(symbol, ";")));
  }

  private Doc spelled(Expr.Macro macro) {
    List<List<IASTExpression>> uses = macroArguments.get(macro.spelling());
    List<Doc> arguments = new ArrayList<>();
    for (Expr argument : macro.arguments()) {
      Precedence least =
          macro.isCall()
              ? Precedence.CHOICE
              : Precedence.neededAt(uses == null ? List.of() : uses.get(arguments.size()));
      arguments.add(
          operand(argument instanceof Expr.Parenthesized(Expr inner) ? inner : argument, least));
    }
    return interleave(macro.spelling(), arguments);
  }

  /** The third clause of a loop. */
  Doc step(String counter, Expr step) {
    return switch (step) {
      case Expr.IntegerLiteral(long value, _) when Math.abs(value) == 1 ->
          Doc.of(counter + (value > 0 ? "++" : "--"));
      case Expr.IntegerLiteral(long value, _) ->
          Doc.of(counter + (value > 0 ? " += " : " -= ") + Math.abs(value));
      case Expr.Unary unary when unary.operator() == Expr.Prefix.NEGATE ->
          print(unary.operand()).between(counter + " -= ", "");
      default -> print(step).between(counter + " += ", "");
    };
  }

  /** Folds {@code (long)3} to {@code 3L}, but not a cast to a typedef, which may vary by build. */
  private static Expr folded(Expr value) {
    return value instanceof Expr.Cast(Expr.IntegerLiteral(long number, _), Type type)
            && type.isInteger()
            && type.bits() >= Integer.SIZE
            && type.spelling().isEmpty()
            && number >= 0
            && number <= Integer.MAX_VALUE
        ? new Expr.IntegerLiteral(number, type)
        : value;
  }

  private Doc unary(Expr.Unary unary) {
    Doc operand = operand(unary.operand(), Precedence.PREFIX);
    return switch (unary.operator()) {
      // Two minus signs would read as a decrement.
      case NEGATE ->
          operand.flat().startsWith("-") ? operand.between("-(", ")") : operand.between("-", "");
      case NOT -> operand.between("!", "");
      case BIT_NOT -> operand.between("~", "");
    };
  }

  private Doc binary(Expr.Binary binary) {
    if (Precedence.of(binary) != Precedence.CHOICE) {
      return new Doc.Fill(links(binary, ""));
    }
    Expr.Binary test =
        new Expr.Binary(
            binary.operator() == Operator.MIN ? Operator.LESS : Operator.GREATER,
            binary.left(),
            binary.right(),
            Type.BOOLEAN);
    return choice(print(test), leftOf(binary), rightOf(binary));
  }

  /** The operands of a run of operators of one precedence, each with the operator after it. */
  private List<Doc> links(Expr.Binary binary, String after) {
    Precedence level = Precedence.of(binary);
    String symbol = " " + symbolOf(binary.operator());
    List<Doc> links = new ArrayList<>();
    if (level.chains()
        && binary.left() instanceof Expr.Binary inner
        && Precedence.of(inner) == level) {
      links.addAll(links(inner, symbol));
    } else {
      // -Wall warns about !a == b.
      boolean isNegated =
          binary.left() instanceof Expr.Unary unary && unary.operator() == Expr.Prefix.NOT;
      boolean isLogic = level == Precedence.AND || level == Precedence.OR;
      links.add(
          operand(leftOf(binary), isNegated && !isLogic ? Precedence.PRIMARY : level.operand())
              .between("", symbol));
    }
    boolean regroupsFreely =
        (level == Precedence.AND || level == Precedence.OR)
            && binary.right() instanceof Expr.Binary inner
            && inner.operator() == binary.operator();
    if (regroupsFreely) {
      links.addAll(links((Expr.Binary) binary.right(), after));
    } else {
      links.add(operand(rightOf(binary), level.operand()).between("", after));
    }
    return links;
  }

  private static Expr leftOf(Expr.Binary binary) {
    return folded(binary.right()) instanceof Expr.IntegerLiteral
            || Precedence.of(binary) == Precedence.SHIFT
        ? binary.left()
        : plain(binary.left(), binary.right().type());
  }

  private static Expr rightOf(Expr.Binary binary) {
    return plain(binary.right(), binary.left().type());
  }

  private Doc choice(Doc condition, Expr whenTrue, Expr whenFalse) {
    return new Doc.Fill(
        List.of(
            condition,
            operand(whenTrue, Precedence.OR).between("? ", ""),
            operand(whenFalse, Precedence.OR).between(": ", "")));
  }

  /** Compares addresses as integers, since pointers into different objects cannot be ordered. */
  private Doc endsBefore(Expr.Access last, Expr.Access first) {
    String cast = "(" + dialect.addressType() + ")";
    return new Doc.Fill(
        List.of(
            print(last).between(cast + "(&", " + 1) <="), print(first).between(cast + "&", "")));
  }

  private static Doc interleave(List<String> pieces, List<Doc> holes) {
    List<Doc> parts = new ArrayList<>(List.of(Doc.of(pieces.getFirst())));
    for (int index = 0; index < holes.size(); index++) {
      parts.add(holes.get(index));
      parts.add(Doc.of(pieces.get(index + 1)));
    }
    return new Doc.Concat(parts);
  }

  /** Whether it is an inlined getter or setter: a macro that means a parenthesized element. */
  private static boolean isAccessor(Expr expression) {
    return expression instanceof Expr.Macro(Expr.Parenthesized(Expr.Access _), _, _);
  }

  /** A setter's spelling ends before the value: {@code set(m, i, j}. */
  private static boolean isSetter(Expr expression) {
    if (!(expression instanceof Expr.Macro macro) || !isAccessor(macro)) {
      return false;
    }
    String text = String.join("", macro.spelling());
    return text.replace("(", "").length() < text.replace(")", "").length();
  }

  /** {@code assign}, with its target inlined unless a setter can do the whole assignment. */
  private static Node.Assign storable(Node.Assign assign) {
    return isAccessor(assign.target()) && !(isSetter(assign.target()) && assign.update().isEmpty())
        ? new Node.Assign(assign.written(), assign.update(), assign.value(), assign.origin())
        : assign;
  }
}
