package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Operation.Kind;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Converts quasi-affine expressions to terms, and records the assumptions that this needs. */
final class AffineConverter {
  /** A larger factor belongs to a hash, which overflows on purpose. */
  private static final long LARGEST_FACTOR = 1 << 20;

  private static final long LARGEST_NUMBER = 1L << 40;

  private final Assumptions assumptions;
  private final Set<Variable> changing;

  /** Reads the expressions of a nest that may change {@code changing}, counters included. */
  AffineConverter(Assumptions assumptions, Set<Variable> changing) {
    this.assumptions = assumptions;
    this.changing = changing;
  }

  boolean isInvariant(Expr expr) {
    return Uses.reads(expr).noneMatch(changing::contains);
  }

  /** Runs {@code steps}; what they assume is kept only if they give a result. */
  <T> Optional<T> attempt(
      IterationSpace space, Origin origin, Function<Conversion, Optional<T>> steps) {
    Conversion conversion = new Conversion(space);
    Optional<T> result = steps.apply(conversion);
    if (result.isPresent()) {
      conversion.parameters.forEach(assumptions::use);
      conversion.exact.forEach(assumptions::fit);
      if (!conversion.required.isEmpty()) {
        assumptions.exclude(space.domain().and(Term.all(conversion.required).negate()), origin);
      }
    }
    return result;
  }

  Optional<Term> condition(Expr expr, IterationSpace space, Origin origin) {
    return attempt(space, origin, conversion -> conversion.condition(expr));
  }

  /** One conversion, whose assumptions are kept only if it succeeds. */
  final class Conversion {
    private final IterationSpace space;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Term> required = new ArrayList<>();
    private final List<Term> exact = new ArrayList<>();

    /**
     * Whether the conversion is past an "and", an "or" or a "?", where evaluation is conditional.
     */
    private boolean skippable;

    private Conversion(IterationSpace space) {
      this.space = space;
    }

    /** The value of {@code expr}, where it is used as a {@code type}. */
    Optional<Term> value(Expr expr, Type type) {
      Optional<Term> term = modular(expr);
      if (type.isUnsigned() || expr.type().isUnsigned()) {
        term.ifPresent(this::requireUnwrapped);
      }
      return term;
    }

    void requireUnwrapped(Term term) {
      required.add(term.atLeast(Affine.ZERO));
      exact.add(term);
    }

    /** The value of {@code spelled}, up to the wrapping of its own type. */
    Optional<Term> modular(Expr spelled) {
      Expr expr = spelled.bare();
      if (!expr.type().isInteger()) {
        return Optional.empty();
      }
      Optional<Term> term =
          switch (expr) {
            case IntegerLiteral literal when literal.value() == (int) literal.value() ->
                Optional.of(Affine.of(literal.value()));
            case Access access -> space.loopOn(access.variable()).map(SourceLoop::value);
            case Unary(Prefix operator, Expr operand, Type type) when operator == Prefix.NEGATE ->
                operand(operand, type).map(negated -> negated.times(-1));
            case Cast(Expr operand, Type type) when type.bits() >= Integer.SIZE ->
                converted(operand, type);
            case Binary binary -> arithmetic(binary);
            case Conditional choice -> choice(choice);
            default -> Optional.empty();
          };
      return term.or(() -> parameter(spelled));
    }

    private Optional<Term> converted(Expr operand, Type type) {
      Optional<Term> term = value(operand, type);
      if (type.bits() < operand.type().bits()) {
        term.ifPresent(exact::add);
      }
      return term;
    }

    private Optional<Term> operand(Expr operand, Type result) {
      return operand.type().bits() == result.bits() ? modular(operand) : value(operand, Type.LONG);
    }

    private Optional<Term> arithmetic(Binary binary) {
      Expr left = binary.left();
      Expr right = binary.right();
      Type type = binary.type();
      return switch (binary.operator()) {
        case ADD -> both(operand(left, type), operand(right, type), Term::plus);
        case SUBTRACT -> both(operand(left, type), operand(right, type), Term::minus);
        case MULTIPLY -> product(left, right, type).or(() -> product(right, left, type));
        case DIVIDE -> division(Kind.DIVIDE, binary);
        case REMAINDER -> division(Kind.REMAINDER, binary);
        case MIN ->
            both(value(left, type), value(right, type), (a, b) -> Operation.of(Kind.MIN, a, b));
        case MAX ->
            both(value(left, type), value(right, type), (a, b) -> Operation.of(Kind.MAX, a, b));
        default -> Optional.empty();
      };
    }

    private Optional<Term> product(Expr term, Expr factor, Type type) {
      return constant(factor, !isInvariant(term))
          .filter(constant -> Math.abs(constant) <= LARGEST_FACTOR)
          .flatMap(constant -> operand(term, type).map(value -> value.times(constant)))
          .filter(AffineConverter::hasSmallNumbers);
    }

    private Optional<Term> division(Kind kind, Binary binary) {
      return constant(binary.right(), !isInvariant(binary.left()))
          .filter(divisor -> divisor > 0)
          .flatMap(divisor ->
              value(binary.left(), binary.type())
                  .map(dividend -> Operation.of(kind, dividend, Affine.of(divisor))));
    }

    private Optional<Term> choice(Conditional choice) {
      Optional<Term> condition = condition(choice.condition());
      skippable = true;
      return condition.flatMap(test ->
          both(
              value(choice.whenTrue(), choice.type()),
              value(choice.whenFalse(), choice.type()),
              (a, b) -> Operation.of(Kind.SELECT, test, a, b)));
    }

    /**
     * The number that {@code expr} is.
     *
     * @param pin whether a named constant may be assumed to keep its present value
     */
    Optional<Long> constant(Expr expr, boolean pin) {
      if (!isInvariant(expr) || !(modular(expr).orElse(null) instanceof Affine affine)) {
        return Optional.empty();
      }
      Map<String, Term> values = new HashMap<>();
      for (Parameter parameter : parameters) {
        if (pin && parameter.value().bare() instanceof Access access) {
          access
              .variable()
              .value()
              .ifPresent(value -> values.put(parameter.name(), Affine.of(value)));
        }
      }
      if (affine.substitute(values) instanceof Affine number && number.isConstant()) {
        if (!affine.isConstant()) {
          required.add(affine.equalTo(number));
        }
        return Optional.of(number.constant());
      }
      return Optional.empty();
    }

    Optional<Term> condition(Expr spelled) {
      return switch (spelled.bare()) {
        case BooleanLiteral literal ->
            Optional.of(literal.value() ? Operation.TRUE : Operation.FALSE);
        case Unary unary when unary.operator() == Prefix.NOT ->
            condition(unary.operand()).map(Term::negate);
        case Binary binary when !binary.type().isInteger() -> logic(binary);
        case Cast cast when cast.type().kind() == Type.Kind.BOOLEAN -> condition(cast.operand());
        case Conditional choice -> either(choice);
        case Expr number ->
            value(number, number.type()).map(term -> term.equalTo(Affine.ZERO).negate());
      };
    }

    private Optional<Term> either(Conditional choice) {
      Optional<Term> condition = condition(choice.condition());
      skippable = true;
      return condition.flatMap(test ->
          both(
              condition(choice.whenTrue()),
              condition(choice.whenFalse()),
              (a, b) -> test.and(a).or(test.negate().and(b))));
    }

    private Optional<Term> logic(Binary binary) {
      return switch (binary.operator()) {
        case AND -> connect(binary, Term::and);
        case OR -> connect(binary, Term::or);
        case LESS -> compare(binary, Term::below);
        case LESS_EQUAL -> compare(binary, Term::atMost);
        case GREATER -> compare(binary, (a, b) -> b.below(a));
        case GREATER_EQUAL -> compare(binary, Term::atLeast);
        case EQUAL -> compare(binary, Term::equalTo);
        case NOT_EQUAL -> compare(binary, (a, b) -> a.equalTo(b).negate());
        default -> Optional.empty();
      };
    }

    private Optional<Term> connect(Binary binary, BinaryOperator<Term> connective) {
      Optional<Term> left = condition(binary.left());
      skippable = true;
      return both(left, condition(binary.right()), connective);
    }

    private Optional<Term> compare(Binary binary, BinaryOperator<Term> relation) {
      Expr left = binary.left();
      Expr right = binary.right();
      return both(value(left, right.type()), value(right, left.type()), relation);
    }

    private Optional<Term> parameter(Expr expr) {
      if (!isInvariant(expr)) {
        return Optional.empty();
      }
      Parameter parameter = assumptions.parameter(expr, Flow.cannotFail(expr) && canBeTested(expr));
      if (!parameter.alwaysValid()
          && !assumptions.uses(parameter)
          && (skippable || !space.certain())) {
        return Optional.empty();
      }
      parameters.add(parameter);
      return Optional.of(Affine.of(parameter.name()));
    }
  }

  /** Whether a guard can tell beforehand that computing {@code expr} is defined. */
  private static boolean canBeTested(Expr expr) {
    return expr.walk()
        .noneMatch(part ->
            part.type().rounds()
                || (part instanceof Binary binary
                    && binary.is(Operator.POWER, Operator.SHIFT_LEFT, Operator.SHIFT_RIGHT)
                    && !Uses.isConstant(binary))
                || ((part instanceof Expr.Macro || part instanceof Conditional)
                    && part.walk().anyMatch(Flow::mayOverflow)));
  }

  /** Products of products could otherwise overflow the 64 bits of a coefficient. */
  private static boolean hasSmallNumbers(Term term) {
    return switch (term) {
      case Affine sum ->
          Math.abs(sum.constant()) <= LARGEST_NUMBER
              && sum.coefficients().values().stream()
                  .allMatch(coefficient -> Math.abs(coefficient) <= LARGEST_NUMBER);
      case Operation operation ->
          operation.operands().stream().allMatch(AffineConverter::hasSmallNumbers);
    };
  }

  private static Optional<Term> both(
      Optional<Term> left, Optional<Term> right, BinaryOperator<Term> combine) {
    return left.flatMap(a -> right.map(b -> combine.apply(a, b)));
  }
}
