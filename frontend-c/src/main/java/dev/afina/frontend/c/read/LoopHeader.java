package dev.afina.frontend.c.read;

import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.ContinueRemoval;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;

/** Reads the three clauses of a for loop as a counter that runs from a first value to a limit. */
final class LoopHeader {
  private static final int MOST_CONTINUES = 8;

  private record Test(Node.Bound bound, Expr limit) {}

  private final NestScope scope;

  private final IASTForStatement loop;
  private final List<Node> prelude;
  private final List<Node> prologue;
  private final List<Node> epilogue;
  private final Variable counter;
  private final Expr first;
  private final Expr step;
  private final Test test;

  /**
   * Throws a refusal unless {@code loop} is counted.
   *
   * @param start the assignments of its first clause, the counter's last
   * @param steps those of its third clause, the counter's last
   */
  LoopHeader(
      NestScope scope,
      ExpressionReader expressions,
      IASTForStatement loop,
      List<Node> start,
      List<Node> steps) {
    this.scope = scope;

    this.loop = loop;
    if (steps.isEmpty() || !(steps.getLast() instanceof Node.Assign increment)) {
      throw scope.refuse(MissedReason.LOOP_STEP, loop);
    }
    counter = increment.written().variable();
    if (counter.rank() > 0
        || counter.home() == Variable.Home.REACHED
        || !counter.type().isInteger()) {
      throw refuse(MissedReason.COUNTER_TYPE);
    }
    if (start.isEmpty()
        || !(start.getLast() instanceof Node.Assign(Expr target, var update, Expr value, _))
        || !isCounter(target)
        || update.isPresent()
        || !value.type().isInteger()) {
      throw refuse(MissedReason.LOOP_START);
    }
    prelude = List.copyOf(start.subList(0, start.size() - 1));
    prologue = List.of();
    epilogue = List.copyOf(steps.subList(0, steps.size() - 1));
    first = isNarrow() && !fitsCounter(value) ? new Expr.Cast(value, counter.type()) : value;
    step = stepOf(increment);
    if (loop.getConditionExpression() == null) {
      throw refuse(MissedReason.LOOP_CONDITION);
    }
    test = testOf(expressions.read(loop.getConditionExpression()));
    if (isNarrow() && !endsBeforeItWraps()) {
      throw refuse(MissedReason.NARROW_COUNTER);
    }
  }

  /** Whether the counter is narrower than int, so that it may legally wrap around. */
  private boolean isNarrow() {
    return counter.type().bits() < Integer.SIZE;
  }

  private boolean fitsCounter(Expr value) {
    return value instanceof Expr.IntegerLiteral(long number, _)
        ? number >= 0 && number < 1L << (counter.type().bits() - 1)
        : Arithmetic.fitsIn(value.type(), counter.type());
  }

  /** Whether the loop's test fails, if it ever does, before the counter wraps around. */
  private boolean endsBeforeItWraps() {
    boolean rises = test.bound() == Node.Bound.BELOW || test.bound() == Node.Bound.UP_TO;
    return isLiteral(step, rises ? 1 : -1)
        && (counter.type().isUnsigned() || !Arithmetic.promoted(test.limit().type()).isUnsigned());
  }

  /**
   * Reads {@code for (i = n; i-- > 0;)} as {@code for (end = n; end > 0; end--) i = end - 1;},
   * which is also right for an unsigned index. Only the index's value after the loop differs.
   *
   * @param start the assignments of its first clause, the index's last
   * @param limit as in {@link Countdown}
   */
  LoopHeader(
      NestScope scope,
      IASTForStatement loop,
      List<Node> start,
      Variable end,
      Optional<Expr> limit) {
    Node.Assign setting = (Node.Assign) start.getLast();
    this.scope = scope;
    this.loop = loop;
    counter = end;
    first = setting.value();
    step = new Expr.IntegerLiteral(-1, Type.INT);
    Expr zero = new Expr.IntegerLiteral(0, Type.INT);
    test =
        new Test(
            limit.isPresent() ? Node.Bound.ABOVE : boundOfInequality(zero), limit.orElse(zero));
    Expr index =
        Arithmetic.binary(
            Operator.SUBTRACT, Expr.Access.of(end), new Expr.IntegerLiteral(1, Type.INT));
    Origin origin = scope.origin(loop.getConditionExpression());
    prelude = List.copyOf(start.subList(0, start.size() - 1));
    prologue = List.of(new Node.Assign(setting.written(), Optional.empty(), index, origin));
    epilogue = List.of();
  }

  /** The first variable that {@code loop} both steps and tests. */
  static Optional<IBinding> counterOf(IASTForStatement loop) {
    if (loop.getConditionExpression() == null || loop.getIterationExpression() == null) {
      return Countdown.of(loop).map(Countdown::index);
    }
    List<IBinding> tested =
        Syntax.find(loop.getConditionExpression(), IASTName.class).stream()
            .map(IASTName::resolveBinding)
            .toList();
    return Syntax.find(loop.getIterationExpression(), IASTExpression.class).stream()
        .flatMap(part -> Syntax.target(part).flatMap(Syntax::named).stream())
        .filter(tested::contains)
        .findFirst();
  }

  Variable counter() {
    return counter;
  }

  /** What the first clause assigns before the counter. */
  List<Node> prelude() {
    return prelude;
  }

  Node.Loop around(List<Node> statements) {

    // A continue would skip the steps of the other variables.
    boolean skips = !epilogue.isEmpty() && statements.stream().anyMatch(Flow::mayContinue);
    if (skips
        && Uses.nodes(statements).filter(Node.Continue.class::isInstance).count()
            > MOST_CONTINUES) {
      throw scope.refuse(MissedReason.LOOP_STEP, loop);
    }
    List<Node> body =
        Stream.of(prologue, skips ? ContinueRemoval.apply(statements) : statements, epilogue)
            .flatMap(List::stream)
            .toList();
    for (Variable index : VariableSets.assigned(prologue)) {
      if (VariableSets.stores(statements).contains(index)) {
        throw MissedReason.LOOP_CONTROL_ASSIGNED.at(scope.origin(loop), index.name());
      }
    }
    Set<Variable> stores = VariableSets.assigned(body);
    Stream.of(Set.of(counter), VariableSets.reads(test.limit()), VariableSets.reads(step))
        .flatMap(Set::stream)
        .filter(variable -> variable.rank() == 0 && stores.contains(variable))
        .forEach(variable -> {
          throw MissedReason.LOOP_CONTROL_ASSIGNED.at(scope.origin(loop), variable.name());
        });
    return new Node.Loop(
        counter,
        first,
        test.bound(),
        test.limit(),
        step,
        body,
        Execution.IN_ORDER,
        scope.origin(loop));
  }

  private Expr stepOf(Node.Assign increment) {
    Expr change =
        increment
            .update()
            .<Expr>map(update -> Arithmetic.binary(update, increment.target(), increment.value()))
            .orElse(increment.value());
    if (change.bare() instanceof Expr.Binary(Operator operator, Expr left, Expr right, Type type)
        && type.isInteger()) {
      if (isCounter(left)
          && isFixed(right)
          && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
        return operator == Operator.ADD ? right : Arithmetic.opposite(right);
      }
      if (isCounter(right) && isFixed(left) && operator == Operator.ADD) {
        return left;
      }
    }
    throw refuse(MissedReason.LOOP_STEP);
  }

  private Test testOf(Expr condition) {
    if (!(condition.bare() instanceof Expr.Binary(Operator operator, Expr left, Expr right, _))) {
      throw refuse(MissedReason.LOOP_CONDITION);
    }
    if (operator == Operator.AND) {
      return both(testOf(left), testOf(right));
    }
    boolean isMirrored = isFixed(left);
    Expr limit = isMirrored ? left : right;
    if (!isFixed(limit) || !limit.type().isInteger()) {
      throw refuse(MissedReason.LOOP_CONDITION);
    }
    Node.Bound bound =
        switch (operator) {
          case LESS -> isMirrored ? Node.Bound.ABOVE : Node.Bound.BELOW;
          case LESS_EQUAL -> isMirrored ? Node.Bound.DOWN_TO : Node.Bound.UP_TO;
          case GREATER -> isMirrored ? Node.Bound.BELOW : Node.Bound.ABOVE;
          case GREATER_EQUAL -> isMirrored ? Node.Bound.UP_TO : Node.Bound.DOWN_TO;
          case NOT_EQUAL -> boundOfInequality(limit);
          default -> throw refuse(MissedReason.LOOP_CONDITION);
        };
    return new Test(bound, limitOn(isMirrored ? right : left, limit));
  }

  /** Solves {@code i + c < n} for i, in a type in which {@code n - c} cannot overflow. */
  private Expr limitOn(Expr compared, Expr limit) {
    if (isCounter(compared)) {
      return limit;
    }
    if (compared.bare() instanceof Expr.Binary(Operator operator, Expr left, Expr right, Type type)
        && (operator == Operator.ADD || operator == Operator.SUBTRACT)
        && isCounter(left)
        && isFixed(right)
        && Arithmetic.common(type, limit.type()).sameValuesAs(Type.INT)
        && !scope.file().compiler().wrapsSignedIntegers()) {
      Operator inverse = operator == Operator.ADD ? Operator.SUBTRACT : Operator.ADD;
      return Arithmetic.binary(inverse, new Expr.Cast(limit, Type.LONG), right);
    }
    throw refuse(MissedReason.LOOP_CONDITION);
  }

  /**
   * Reads a test with {@code !=} as an ordering. That holds for a signed counter, which must not
   * overflow, and for an unsigned one that starts or ends at 0.
   */
  private Node.Bound boundOfInequality(Expr limit) {
    boolean rises = isLiteral(step, 1);
    boolean meetsLimit =
        counter.type().isUnsigned()
            ? (rises
                ? isLiteral(first, 0) && Arithmetic.fitsIn(limit.type(), counter.type())
                : isLiteral(limit, 0))
            : Arithmetic.fitsIn(limit.type(), counter.type())
                && !scope.file().compiler().wrapsSignedIntegers();
    if (!meetsLimit
        || isNarrow()
        || !(rises || isLiteral(step, -1))
        || Syntax.isBinary(
            Syntax.bare(loop.getConditionExpression()), IASTBinaryExpression.op_logicalAnd)) {
      throw refuse(MissedReason.LOOP_MAY_WRAP);
    }
    return rises ? Node.Bound.BELOW : Node.Bound.ABOVE;
  }

  /** Joins two tests into one limit. The second is then always evaluated, so it must not fault. */
  private Test both(Test one, Test other) {
    Type common = Arithmetic.common(one.limit().type(), other.limit().type());
    boolean keepsValues =
        Stream.of(one, other)
            .map(part -> Arithmetic.common(counter.type(), part.limit().type()))
            .allMatch(compared ->
                compared.isUnsigned() ? compared.sameValuesAs(common) : !common.isUnsigned());
    if (one.bound() != other.bound()
        || !keepsValues
        || !other.limit().walk().allMatch(LoopHeader::cannotFault)) {
      throw refuse(MissedReason.LOOP_CONDITION);
    }
    boolean rises = one.bound() == Node.Bound.BELOW || one.bound() == Node.Bound.UP_TO;
    return new Test(
        one.bound(),
        Arithmetic.binary(rises ? Operator.MIN : Operator.MAX, one.limit(), other.limit()));
  }

  private static boolean cannotFault(Expr part) {
    return switch (part) {
      case Expr.Access access ->
          access.subscripts().isEmpty() && access.variable().home() != Variable.Home.REACHED;
      case Expr.Binary(Operator operator, _, Expr divisor, _)
          when operator == Operator.DIVIDE || operator == Operator.REMAINDER ->
          divisor instanceof Expr.IntegerLiteral(long value, _) && value > 0;
      case Expr.Call _ -> false;
      default -> true;
    };
  }

  private static boolean isLiteral(Expr expression, long expected) {
    return expression.bare() instanceof Expr.IntegerLiteral(long value, _) && value == expected;
  }

  private boolean isCounter(Expr expression) {
    return expression.bare().equals(Expr.Access.of(counter));
  }

  private boolean isFixed(Expr expression) {
    return !Uses.mentions(expression, counter);
  }

  private Refusal refuse(MissedReason missed) {
    return missed.at(scope.origin(loop), counter.name());
  }

  /**
   * A loop that decrements in its test: {@code i-- > limit}, {@code i > 0 && i--} or {@code i--}.
   *
   * @param limit empty if the test is only that the index is not zero
   */
  record Countdown(IBinding index, Optional<IASTExpression> limit) {
    static Optional<Countdown> of(IASTForStatement loop) {
      if (loop.getIterationExpression() != null || loop.getConditionExpression() == null) {
        return Optional.empty();
      }
      IASTExpression test = Syntax.bare(loop.getConditionExpression());
      if (!(test instanceof IASTBinaryExpression binary)) {
        return of(test, Optional.empty());
      }
      IASTExpression left = Syntax.bare(binary.getOperand1());
      IASTExpression right = binary.getOperand2();
      return switch (binary.getOperator()) {
        case IASTBinaryExpression.op_greaterThan -> of(left, Optional.of(right));
        case IASTBinaryExpression.op_notequals ->
            of(left, Optional.empty()).filter(_ -> isZero(right));
        case IASTBinaryExpression.op_logicalAnd -> whilePositive(left, Syntax.bare(right));
        default -> Optional.empty();
      };
    }

    private static Optional<Countdown> whilePositive(IASTExpression test, IASTExpression step) {
      return test instanceof IASTBinaryExpression sign
              && sign.getOperator() == IASTBinaryExpression.op_greaterThan
              && isZero(sign.getOperand2())
          ? of(step, Optional.of(sign.getOperand2()))
              .filter(both -> Syntax.named(sign.getOperand1()).equals(Optional.of(both.index())))
          : Optional.empty();
    }

    private static Optional<Countdown> of(IASTExpression step, Optional<IASTExpression> limit) {
      return Optional.of(step)
          .filter(_ -> Syntax.isUnary(step, IASTUnaryExpression.op_postFixDecr))
          .flatMap(Syntax::target)
          .flatMap(Syntax::named)
          .map(index -> new Countdown(index, limit));
    }

    /** Only a literal 0 counts, since another build may give a macro another value. */
    private static boolean isZero(IASTExpression node) {
      return node instanceof IASTLiteralExpression && node.getRawSignature().equals("0");
    }
  }
}
