package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Recognizes a reduction: code that uses an element only to accumulate values into it. */
public final class ReductionMatcher {
  private static final Set<Operator> OF_INTEGERS =
      Set.of(
          Operator.ADD,
          Operator.MULTIPLY,
          Operator.MIN,
          Operator.MAX,
          Operator.BIT_AND,
          Operator.BIT_OR,
          Operator.BIT_XOR);
  private static final Set<Operator> OF_TRUTH_VALUES =
      Set.of(Operator.AND, Operator.OR, Operator.EQUIVALENT, Operator.NOT_EQUIVALENT);
  private static final Set<Operator> OF_REALS = Set.of(Operator.ADD, Operator.MULTIPLY);

  private ReductionMatcher() {}

  /**
   * The operator with which {@code body} reduces into {@code element}, if it has no other use of
   * it. The order of the values then matters only to the rounding of reals.
   */
  public static Optional<Operator> operator(List<Node> body, Access element) {
    List<Optional<Operator>> operators =
        uses(body, (Access) Rewrite.plain(element)).distinct().toList();
    Set<Operator> commuting =
        switch (element.type().kind()) {
          case SIGNED, UNSIGNED -> OF_INTEGERS;
          case BOOLEAN -> OF_TRUTH_VALUES;
          case REAL, COMPLEX -> OF_REALS;
        };
    return operators.size() == 1
        ? operators.getFirst().filter(commuting::contains)
        : Optional.empty();
  }

  /** For each statement that uses {@code element}, its reduction operator, if it has one. */
  private static Stream<Optional<Operator>> uses(List<Node> nodes, Access element) {
    return nodes.stream()
        .flatMap(node ->
            switch (node) {
              case Assign assign when Rewrite.plain(assign.target()).equals(element) ->
                  Stream.of(reductionOperator(assign, element));
              case Loop loop when loop.counter().equals(element.variable()) ->
                  Stream.of(Optional.empty());
              default ->
                  node.expressions().stream().anyMatch(expr -> count(expr, element) > 0)
                      ? Stream.of(
                          node instanceof If guard ? extremum(guard, element) : Optional.empty())
                      : uses(node.children(), element);
            });
  }

  private static long count(Expr expr, Access element) {
    return Uses.accesses(expr)
        .filter(access -> access.variable().equals(element.variable()))
        .filter(access -> Rewrite.plain(access).equals(element))
        .count();
  }

  private static Optional<Operator> reductionOperator(Assign assign, Access element) {
    Expr value = Rewrite.plain(assign.value());
    Expr whole =
        assign
            .update()
            .<Expr>map(operator ->
                new Binary(
                    operator,
                    element,
                    value,
                    value.type().isInteger() ? element.type() : value.type()))
            .orElse(value);
    return switch (whole) {
      case Binary binary
          when count(whole, element) == 1 && leadsTo(binary, family(binary), element) ->
          Optional.of(family(binary));
      case Conditional choice when choice.whenFalse().equals(element) ->
          extremum(choice.condition(), choice.whenTrue(), element);
      case Conditional choice when choice.whenTrue().equals(element) ->
          extremum(choice.condition(), choice.whenFalse(), element)
              .map(operator -> operator == Operator.MAX ? Operator.MIN : Operator.MAX);
      default -> Optional.empty();
    };
  }

  private static Operator family(Binary binary) {
    return binary.is(Operator.SUBTRACT) ? Operator.ADD : binary.operator();
  }

  /** Whether {@code element} is one of the operands in a chain of {@code operator}. */
  private static boolean leadsTo(Expr expr, Operator operator, Access element) {
    if (!(expr instanceof Binary binary)) {
      return expr.equals(element);
    }
    return family(binary) == operator
        && binary.type().sameValuesAs(element.type())
        && (leadsTo(binary.left(), operator, element)
            || (binary.operator() != Operator.SUBTRACT
                && leadsTo(binary.right(), operator, element)));
  }

  // if (x > best) best = x
  private static Optional<Operator> extremum(If guard, Access element) {
    return guard.whenFalse().isEmpty()
            && guard.whenTrue().size() == 1
            && guard.whenTrue().getFirst() instanceof Assign assign
            && assign.update().isEmpty()
            && Rewrite.plain(assign.target()).equals(element)
        ? extremum(Rewrite.plain(guard.condition()), Rewrite.plain(assign.value()), element)
        : Optional.empty();
  }

  /** MIN or MAX, if {@code element = condition ? value : element} computes one of them. */
  private static Optional<Operator> extremum(Expr condition, Expr value, Access element) {
    if (!(value.type().sameValuesAs(element.type())
        && count(value, element) == 0
        && condition instanceof Binary test)) {
      return Optional.empty();
    }
    List<Expr> newThenOld = List.of(value, element);
    boolean newFirst = test.operands().equals(newThenOld);
    if (!newFirst && !test.operands().equals(newThenOld.reversed())) {
      return Optional.empty();
    }
    return switch (test.operator()) {
      case GREATER, GREATER_EQUAL -> Optional.of(newFirst ? Operator.MAX : Operator.MIN);
      case LESS, LESS_EQUAL -> Optional.of(newFirst ? Operator.MIN : Operator.MAX);
      default -> Optional.empty();
    };
  }
}
