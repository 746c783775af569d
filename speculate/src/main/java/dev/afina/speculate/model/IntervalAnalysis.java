package dev.afina.speculate.model;

import static dev.afina.speculate.model.Exprs.inReals;
import static dev.afina.speculate.model.Exprs.real;

import dev.afina.bytecode.lift.Operators;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Generates code that bounds integer expressions over a chunk. It computes in doubles and outputs
 * the largest magnitude, because Java's integers wrap around and the scheduler's do not. So
 * whatever the scheduler may treat as affine must have a known range here.
 */
final class IntervalAnalysis {
  /** The scheduler treats a product with a larger constant as a hash, and not as affine. */
  private static final long LARGEST_FACTOR = 1 << 20;

  static final Range EMPTY =
      new Range(real(Double.POSITIVE_INFINITY), real(Double.NEGATIVE_INFINITY), true);
  private static final Range UNKNOWN = new Range(real(-1e19), real(1e19), false);

  private final Chunk chunk;
  private final List<Node> code;
  private final Map<Expr, Range> ranges = new HashMap<>();

  /** A range that is not {@code known} depends on data, and arithmetic on it may wrap. */
  record Range(Expr low, Expr high, boolean known) {}

  IntervalAnalysis(Chunk chunk, List<Node> code) {
    this.chunk = chunk;
    this.code = code;
    code.add(Exprs.store(magnitude(), real(0)));
  }

  /** Gives the counter its range. */
  void enter(Node.Loop loop) {
    Range first = of(loop.first());
    Range limit = of(loop.limit());
    Range step = of(loop.step());
    if (first.known() && limit.known() && step.known()) {
      Expr gap = real(loop.bound() == Node.Bound.BELOW || loop.bound() == Node.Bound.ABOVE ? 1 : 0);
      boolean up = Chunk.ascends(loop);
      Range counter =
          up
              ? saved(first.low(), inReals(Operator.SUBTRACT, limit.high(), gap), true)
              : saved(inReals(Operator.ADD, limit.low(), gap), first.high(), true);
      ranges.put(Expr.Access.of(loop.counter()), counter);
      var _ = exact(Operator.ADD, counter, step);
      // With a step the wrong way, the counter goes on until it wraps.
      Expr forwards =
          up
              ? Exprs.test(Operator.GREATER, step.low(), real(0))
              : Exprs.test(Operator.LESS, step.high(), real(0));
      noteMagnitude(new Expr.Conditional(forwards, real(0), UNKNOWN.high(), Type.DOUBLE));
    }
  }

  Range of(Expr expr) {
    Range range = ranges.get(expr);
    if (range == null) {
      range = expr.type().isInteger() ? compute(expr) : UNKNOWN;
      ranges.put(expr, range);
    }
    return range;
  }

  /**
   * A test that passes only if {@code condition} has this {@code outcome} throughout the chunk;
   * empty if ranges cannot tell.
   */
  Optional<Expr> surely(Expr condition, boolean outcome) {
    if (chunk.isInvariant(condition)) {
      return Optional.of(outcome ? condition : Rewrite.not(condition));
    }
    if (condition instanceof Expr.Unary not && not.operator() == Expr.Prefix.NOT) {
      return surely(not.operand(), !outcome);
    }
    if (!(condition instanceof Expr.Binary test)
        || !test.is(Operator.LESS, Operator.LESS_EQUAL, Operator.GREATER, Operator.GREATER_EQUAL)
        || !test.left().type().equals(Type.INT)
        || !of(test.left()).known()
        || !of(test.right()).known()) {
      return Optional.empty();
    }
    Operator relation =
        outcome
            ? test.operator()
            : Operators.RELATIONS.get(Operators.RELATIONS.indexOf(test.operator()) ^ 1);
    Range left = of(test.left());
    Range right = of(test.right());
    boolean isLess = relation == Operator.LESS || relation == Operator.LESS_EQUAL;
    // Where both sides move, as in j <= i, their ranges overlap though the test may always hold.
    return Optional.of(
            isLess
                ? Exprs.test(relation, left.high(), right.low())
                : Exprs.test(relation, left.low(), right.high()))
        .filter(_ -> test.operands().stream().anyMatch(chunk::isInvariant));
  }

  private Range compute(Expr expr) {
    return switch (expr) {
      case Expr.Cast(Expr operand, Type type)
          when operand.type().isInteger() && type.bits() >= Integer.SIZE ->
          noted(of(operand));
      case Expr.Unary negation ->
          exact(Operator.SUBTRACT, of(Exprs.integer(0)), of(negation.operand()));
      case Expr.Conditional choice -> hull(of(choice.whenTrue()), of(choice.whenFalse()));
      case Expr.Binary binary -> arithmetic(binary).orElseGet(() -> leaf(expr));
      default -> leaf(expr);
    };
  }

  private Range leaf(Expr expr) {
    return chunk.isInvariant(expr) ? saved(expr, expr, true) : UNKNOWN;
  }

  private Optional<Range> arithmetic(Expr.Binary binary) {
    Operator operator = binary.operator();
    Range left = of(binary.left());
    Range right = of(binary.right());

    return Optional.ofNullable(
        switch (operator) {
          case ADD, SUBTRACT -> exact(operator, left, right);
          case MULTIPLY -> isScaling(binary) ? exact(operator, left, right) : null;
          case DIVIDE ->
              chunk.isInvariant(binary.right()) ? truncated(exact(operator, left, right)) : null;
          case REMAINDER -> remainder(left, right);
          case MIN, MAX -> monotonic(operator, left, right);
          case BIT_AND ->
              binary.right() instanceof Expr.IntegerLiteral mask && mask.value() >= 0
                  ? new Range(real(0), right.high(), true)
                  : null;
          default -> null;
        });
  }

  private boolean isScaling(Expr.Binary product) {
    List<Expr> small = product.operands().stream().filter(it -> !isLarge(it)).toList();
    // A large constant is itself scaled if the other factor is a constant too.
    return small.size() == 2
        ? small.stream().anyMatch(chunk::isInvariant)
        : small.stream().anyMatch(it -> Uses.accesses(it).findAny().isEmpty());
  }

  private static boolean isLarge(Expr factor) {
    return factor instanceof Expr.IntegerLiteral literal
        && Math.abs(literal.value()) > LARGEST_FACTOR;
  }

  /** The range of an operation whose extremes occur at the bounds of its operands. */
  private Range exact(Operator operator, Range left, Range right) {
    if (!left.known() || !right.known()) {
      return UNKNOWN;
    }
    return noted(
        switch (operator) {
          case ADD -> monotonic(operator, left, right);
          case SUBTRACT ->
              saved(
                  inReals(operator, left.low(), right.high()),
                  inReals(operator, left.high(), right.low()),
                  true);
          default ->
              saved(
                  corner(Operator.MIN, operator, left, right),
                  corner(Operator.MAX, operator, left, right),
                  true);
        });
  }

  /** The range of an operation that rises with both its operands. */
  private Range monotonic(Operator operator, Range left, Range right) {
    return saved(
        inReals(operator, left.low(), right.low()),
        inReals(operator, left.high(), right.high()),
        left.known() && right.known());
  }

  private static Expr corner(Operator extreme, Operator operator, Range left, Range right) {
    return Stream.of(left.low(), left.high())
        .flatMap(
            one -> Stream.of(right.low(), right.high()).map(other -> inReals(operator, one, other)))
        .reduce((one, other) -> inReals(extreme, one, other))
        .orElseThrow();
  }

  private Range truncated(Range range) {
    return range.known()
        ? saved(new Expr.Cast(range.low(), Type.LONG), new Expr.Cast(range.high(), Type.LONG), true)
        : range;
  }

  private Range remainder(Range dividend, Range divisor) {
    Expr largest = inReals(Operator.SUBTRACT, size(divisor), real(1));
    return saved(
        inReals(Operator.MIN, real(0), inReals(Operator.MAX, dividend.low(), negated(largest))),
        inReals(Operator.MAX, real(0), inReals(Operator.MIN, dividend.high(), largest)),
        dividend.known() || divisor.known());
  }

  Range hull(Range one, Range other) {
    return saved(
        inReals(Operator.MIN, one.low(), other.low()),
        inReals(Operator.MAX, one.high(), other.high()),
        one.known() && other.known());
  }

  private Range noted(Range range) {
    if (!range.known()) {
      return UNKNOWN;
    }
    noteMagnitude(size(range));
    return range;
  }

  private void noteMagnitude(Expr size) {
    code.add(Exprs.store(magnitude(), inReals(Operator.MAX, magnitude(), size)));
  }

  private Expr magnitude() {
    return chunk.output(Exprs.integer(Slots.MAGNITUDE));
  }

  private static Expr size(Range range) {
    return inReals(Operator.MAX, range.high(), negated(range.low()));
  }

  private static Expr negated(Expr value) {
    return inReals(Operator.SUBTRACT, real(0), value);
  }

  private Range saved(Expr low, Expr high, boolean known) {
    Expr first = saved(low);
    return new Range(first, low.equals(high) ? first : saved(high), known);
  }

  private Expr saved(Expr value) {
    Variable end = chunk.temporary("end", Type.DOUBLE);
    code.add(Build.declare(end, value));
    return Expr.Access.of(end);
  }
}
