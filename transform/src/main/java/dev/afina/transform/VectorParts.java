package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Cuts the body of a loop where the statements that a compiler can vectorize meet those that it
 * cannot. This only proposes: the dependences decide whether the parts get loops of their own.
 *
 * @param temporaries the scalars of which each iteration has its own
 */
public record VectorParts(Variable counter, Set<Variable> temporaries) {
  /** In additions. Less work does not repay the stores and loads between two loops. */
  private static final int LEAST_WORK = 5;

  private static final int DIVISION_WORK = 4;
  private static final int MOST_PARTS = 16;

  /** The functions that are an instruction or two in every language and under all flags. */
  private static final Pattern INSTRUCTIONS =
      Pattern.compile(
          "(?i)(__builtin_|std::|::)?([dfil]?abs[fl]?|copysign[fl]?|[di]?sign|[ad]?m(in|ax)[01]?|merge"
              + "|real|dble|d?float|sngl|int|conjg|aimag)");

  private enum Kind {
    VECTOR,
    /** Alone in a loop, a call may find a vector routine, and spills no registers. */
    CALL,
    ORDERED
  }

  private record Part(Kind kind, List<Node> nodes) {}

  /** The parts of {@code run}, which holds no loop, in their order. */
  public List<List<Node>> of(List<Node> run) {
    List<Part> cut = new ArrayList<>();
    run.forEach(node -> append(cut, kindOf(node), List.of(node)));
    List<Part> parts = new ArrayList<>();
    for (int at = 0; at < cut.size(); at++) {
      Part part = cut.get(at);
      boolean staysApart = part.kind() != Kind.VECTOR || work(part.nodes()) >= LEAST_WORK;
      int host = staysApart || cut.size() == 1 ? at : at == 0 ? 1 : at - 1;
      append(parts, cut.get(host).kind(), part.nodes());
    }
    return parts.size() > MOST_PARTS ? List.of(run) : parts.stream().map(Part::nodes).toList();
  }

  /**
   * {@code run} with each call in a statement of its own, so that the work around it can stay in
   * vectors.
   */
  public static List<Node> withCallsApart(
      List<Node> run, BiFunction<String, Type, Variable> temporaries) {
    List<Node> result = new ArrayList<>();
    for (Node node : run) {
      result.add(
          node instanceof Assign assign && work(List.of(assign)) >= DIVISION_WORK
              ? new Assign(
                  assign.target(),
                  assign.update(),
                  callsApart(assign.value(), result, temporaries),
                  assign.origin())
              : node);
    }
    return result;
  }

  private static Expr callsApart(
      Expr value, List<Node> before, BiFunction<String, Type, Variable> temporaries) {
    if (value instanceof Expr.Macro
        || value instanceof Access
        || Uses.conditionalOperands(value).findAny().isPresent()) {
      return value;
    }
    Expr inner = value.map(operand -> callsApart(operand, before, temporaries));
    if (!(inner instanceof Expr.Call) || !isCall(inner)) {
      return inner;
    }
    Function<Expr, Expr> held =
        part -> {
          Variable temporary =
              temporaries.apply(part instanceof Expr.Call ? "result" : "argument", part.type());
          before.add(Build.assign(temporary, part));
          return Access.of(temporary);
        };
    return held.apply(
        inner.map(argument ->
            argument instanceof Binary && argument.type().rounds()
                ? held.apply(argument)
                : argument));
  }

  private static void append(List<Part> parts, Kind kind, List<Node> nodes) {
    boolean continues = !parts.isEmpty() && parts.getLast().kind() == kind;
    parts.add(new Part(kind, continues ? Build.joined(parts.removeLast().nodes(), nodes) : nodes));
  }

  private Kind kindOf(Node node) {
    if (Uses.assignments(List.of(node)).anyMatch(this::isOrdered) || mayTrap(node.children())) {
      return Kind.ORDERED;
    }
    return Uses.subexpressions(List.of(node)).anyMatch(VectorParts::isCall)
        ? Kind.CALL
        : Kind.VECTOR;
  }

  /** A reduction, a recurrence or a scatter. */
  private boolean isOrdered(Assign assign) {
    Access target = assign.written();
    if (target.subscripts().isEmpty()) {
      return !temporaries.contains(target.variable());
    }
    boolean updates =
        assign.update().isPresent() || Uses.mentions(assign.value(), target.variable());
    return (updates && !Uses.mentions(target, counter))
        || target.subscripts().stream()
            .flatMap(Uses::accesses)
            .anyMatch(index ->
                temporaries.contains(index.variable())
                    || (index.variable().rank() > 0 && Uses.mentions(index, counter)));
  }

  /** A compiler does not run such {@code branches} in the lanes that would not take them. */
  private static boolean mayTrap(List<Node> branches) {
    return work(branches) > 0
        || Uses.accesses(branches).anyMatch(access -> access.variable().rank() > 0);
  }

  public static boolean hasCalls(List<Node> nodes) {
    return Uses.subexpressions(nodes).anyMatch(VectorParts::isCall);
  }

  private static boolean isCall(Expr part) {
    return switch (part) {
      case Expr.Call call -> !INSTRUCTIONS.matcher(call.function()).matches();
      case Binary binary ->
          binary.is(Operator.POWER) && !(binary.right().bare() instanceof Expr.IntegerLiteral);
      default -> false;
    };
  }

  private static int work(List<Node> nodes) {
    return Uses.subexpressions(nodes)
        .mapToInt(part ->
            part instanceof Binary binary && binary.type().rounds()
                ? (binary.is(Operator.DIVIDE) ? DIVISION_WORK : 1)
                : 0)
        .sum();
  }
}
