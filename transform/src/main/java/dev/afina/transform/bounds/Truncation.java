package dev.afina.transform.bounds;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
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
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Cuts off a real's fraction without the way through an integer register, which takes several times
 * as long. That pays in a recurrence, such as a generator of random numbers.
 */
public final class Truncation {

  private static final int FIRST_ID = -4_000_000;

  private Truncation() {}

  /** Whether {@code nodes} store a real's integer part in a real. */
  public static boolean appliesTo(List<Node> nodes) {
    return Uses.assignments(nodes).anyMatch(assign -> operandOf(assign).isPresent());
  }

  /** Each such assignment stays for the values that would overflow, or give a zero with a sign. */
  public static List<Node> apply(List<Node> nodes) {
    Map<Type, Variable> wholes = new HashMap<>();
    return Rewrite.lists(
        nodes,
        list ->
            list.stream()
                .flatMap(node ->
                    node instanceof Assign assign && operandOf(assign).isPresent()
                        ? rewritten(assign, wholes).stream()
                        : Stream.of(node))
                .toList());
  }

  private static List<Node> rewritten(Assign assign, Map<Type, Variable> wholes) {
    Expr operand = operandOf(assign).orElseThrow();
    Access whole =
        Access.of(
            wholes.computeIfAbsent(
                operand.type(),
                type ->
                    Variable.scalar(FIRST_ID - wholes.size(), "whole", type, Variable.Home.NEST)));
    Expr fits =
        IntegerExprs.and(
            IntegerExprs.test(Operator.GREATER, whole, IntegerExprs.number(0)),
            IntegerExprs.test(Operator.LESS, whole, IntegerExprs.number(1 << 30)));
    Function<Expr, List<Node>> storing =
        value -> List.of(new Assign(assign.target(), Optional.empty(), value, assign.origin()));
    return Build.joined(
        List.of(Build.assign(whole, operand)),
        Build.either(
            fits,
            storing.apply(new Call(Call.TRUNCATE, List.of(whole), whole.type())),
            storing.apply(conversionOf(assign).map(_ -> whole))));
  }

  private static Expr conversionOf(Assign assign) {
    return assign.value().bare() instanceof Cast back
            && back.type().sameValuesAs(assign.target().type())
        ? back.operand().bare()
        : assign.value().bare();
  }

  private static Optional<Expr> operandOf(Assign assign) {
    Expr conversion = conversionOf(assign);
    // Fortran spells it as a call, and no nest is read in which that name means something else.
    boolean converts =
        conversion instanceof Cast
            || (conversion instanceof Call call
                && call.function().equalsIgnoreCase("int")
                && call.arguments().size() == 1);
    return converts
            && assign.update().isEmpty()
            && assign.target().type().sameValuesAs(Type.DOUBLE)
            && !(assign.value() instanceof Expr.Macro)
            && conversion.type().kind() == Type.Kind.SIGNED
            && conversion.type().bits() >= Integer.SIZE
            && conversion.operands().getFirst().type().sameValuesAs(Type.DOUBLE)
        ? Optional.of(conversion.operands().getFirst())
        : Optional.empty();
  }
}
