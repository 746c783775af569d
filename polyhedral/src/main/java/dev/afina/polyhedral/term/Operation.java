package dev.afina.polyhedral.term;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A term that is not plainly affine. */
public record Operation(Kind kind, List<Term> operands) implements Term {
  public static final Term TRUE = new Operation(Kind.AND, List.of());
  public static final Term FALSE = new Operation(Kind.OR, List.of());

  /** The second operand of a product or a division is a constant; a divisor is positive. */
  public enum Kind {
    ADD,
    MULTIPLY,
    MIN,
    MAX,
    FLOOR_DIVIDE,
    /** Rounds towards zero, as C, Fortran and Java do. */
    DIVIDE,
    /** What {@link #DIVIDE} leaves. */
    REMAINDER,
    /** A condition, then the value where it holds, then the other value. */
    SELECT,
    AND,
    OR,
    NOT,
    EQUAL,
    AT_MOST,
    BELOW
  }

  public Operation {
    operands = List.copyOf(operands);
  }

  public static Term of(Kind kind, Term... operands) {
    return of(kind, List.of(operands));
  }

  /** The operation, or a simpler term that is equal to it. */
  public static Term of(Kind kind, List<Term> operands) {
    return switch (kind) {
      case ADD -> sum(operands.get(0), operands.get(1));
      case MULTIPLY -> product(operands.get(0), (Affine) operands.get(1));
      case MIN, MAX, AND, OR -> flattened(kind, operands);
      default -> new Operation(kind, operands);
    };
  }

  // min(a, b) + c = min(a + c, b + c)
  private static Term sum(Term left, Term right) {
    if (left instanceof Affine first) {
      return right instanceof Affine second ? first.add(second) : sum(right, left);
    }
    Operation operation = (Operation) left;
    if (right.equals(Affine.ZERO)) {
      return left;
    }
    if (right instanceof Affine && (operation.kind == Kind.MIN || operation.kind == Kind.MAX)) {
      return operation.map(operand -> operand.plus(right));
    }
    if (right instanceof Affine && operation.kind == Kind.ADD) {
      return sum(operation.operand(0), operation.operand(1).plus(right));
    }
    return new Operation(Kind.ADD, List.of(left, right));
  }

  private static Term product(Term term, Affine factor) {
    if (term instanceof Affine affine) {
      return affine.times(factor.constant());
    }
    return factor.constant() == 1 ? term : new Operation(Kind.MULTIPLY, List.of(term, factor));
  }

  private static Term flattened(Kind kind, List<Term> operands) {
    List<Term> flat =
        operands.stream().flatMap(term -> term.parts(kind).stream()).distinct().toList();
    return flat.size() == 1 ? flat.getFirst() : new Operation(kind, flat);
  }

  public Term operand(int index) {
    return operands.get(index);
  }

  /** The factor or the divisor. */
  public long constant() {
    return ((Affine) operand(1)).constant();
  }

  private Term map(UnaryOperator<Term> change) {
    return of(kind, operands.stream().map(change).toList());
  }

  @Override
  public Stream<String> names() {
    return operands.stream().flatMap(Term::names);
  }

  @Override
  public Term substitute(Map<String, ? extends Term> values) {
    return map(operand -> operand.substitute(values));
  }
}
