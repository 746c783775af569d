package dev.afina.loops.differential;

import static dev.afina.ir.Operator.ADD;
import static dev.afina.ir.Operator.DIVIDE;
import static dev.afina.ir.Operator.MULTIPLY;
import static dev.afina.ir.Operator.REMAINDER;
import static dev.afina.ir.Operator.SUBTRACT;

import java.util.List;

/**
 * Makes arithmetic that cannot overflow. A statement stores at most the mean of earlier values plus
 * a small amount, or adds a small amount, so magnitudes grow no faster than the statement count.
 */
final class Values {
  private final Dice dice;
  private final Style style;
  private int locals;

  Values(Dice dice, Style style) {
    this.dice = dice;
    this.style = style;
  }

  /** Blocks at one depth share their temporaries, unless each declares its own. */
  Term.Scalar temporary(String stem, NumberType type, Scope scope) {
    int suffix = style.declaresInPlace() ? ++locals : scope.depth();
    String precision = type == NumberType.FLOAT ? "f" : "";
    return new Term.Scalar(stem + precision + suffix, type, style.declaresInPlace());
  }

  Term.Scalar temporary(String stem, Scope scope) {
    return temporary(stem, style.dataType(dice), scope);
  }

  Term constant() {
    return style.isInteger()
        ? new Term.Whole(dice.between(2, 5))
        : decimal(dice.among(List.of("0.1", "0.3", "0.5", "0.7")));
  }

  /** A counter as a small value. */
  Term of(Term index) {
    Term value = new Term.Converted(index, style.valueType());
    return style.isInteger() ? value : value.with(MULTIPLY, decimal("0.03"));
  }

  /** A small value that depends on {@code operand}, however large that is. */
  Term small(Term operand) {
    if (operand instanceof Term.Element element && !element.array().changes()) {
      return operand;
    }
    return style.isInteger()
        ? operand.with(REMAINDER, new Term.Whole(11))
        : divided(operand, operand);
  }

  /** A small value, made from two as a dense product or a distance does. */
  Term combined(Term left, Term right) {
    Term first = small(left);
    Term second = small(right);
    if (dice.chance(75)) {
      return first.with(MULTIPLY, second);
    }
    Term difference = first.with(SUBTRACT, second);
    return style.isInteger() ? difference : new Term.Root(new Term.Magnitude(difference));
  }

  /** {@code dividend} over a number of at least 1 that depends on {@code pivot}. */
  Term divided(Term dividend, Term pivot) {
    Term divisor =
        style.isInteger()
            ? pivot.with(REMAINDER, new Term.Whole(2)).plus(2)
            : decimal("1.0").with(ADD, new Term.Magnitude(pivot));
    return dividend.with(DIVIDE, divisor);
  }

  Term mean(List<Term> operands) {
    Term sum = operands.stream().reduce((left, right) -> left.with(ADD, right)).orElseThrow();
    if (operands.size() == 1) {
      return sum;
    }
    int count = operands.size();
    return sum.with(DIVIDE, style.isInteger() ? new Term.Whole(count) : decimal(count + ".0"));
  }

  /** Adds or subtracts a small {@code amount}, in one of the ways that people write it. */
  Statement accumulate(Term target, Term amount) {
    return switch (dice.between(0, 4)) {
      case 0, 1 -> new Statement.Update(target, ADD, amount);
      case 2 -> new Statement.Update(target, SUBTRACT, amount);
      case 3 -> new Statement.Assign(target, target.with(ADD, amount));
      default -> new Statement.Assign(target, amount.with(ADD, target));
    };
  }

  private Term decimal(String digits) {
    return new Term.Decimal(digits, style.valueType());
  }
}
