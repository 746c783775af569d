package dev.afina.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Continue;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Node.Observe;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;

/**
 * Runs nodes on a memory that starts with arbitrary but repeatable values. A loop that claims to be
 * independent is run backwards, so a false claim shows.
 */
final class Interpreter {
  private record Address(Variable variable, List<Double> subscripts) {}

  private final Map<Address, Double> memory = new HashMap<>();
  private final Map<Variable, List<Integer>> extents = new HashMap<>();
  private final Map<String, Double> sizes;
  private final List<Double> observed = new ArrayList<>();

  Interpreter(int n, int m) {
    sizes = Map.of("n", (double) n, "m", (double) m);
  }

  /** The author's arrays, and the given scalars. */
  Map<?, Double> results(Set<Variable> scalars) {
    Map<Address, Double> results = new HashMap<>(memory);
    results
        .keySet()
        .removeIf(address ->
            address.variable.home() == Variable.Home.NEST
                || (address.variable.rank() == 0 && !scalars.contains(address.variable)));
    return results;
  }

  List<Double> observed() {
    return observed;
  }

  /** Whether the guard let the version's own code run. */
  boolean run(Version version, Nest original) {
    boolean admitted = admits(version);
    run(admitted ? version.body() : List.of(original.root()));
    return admitted;
  }

  boolean admits(Version version) {
    run(version.setup());
    return value(version.condition()) != 0;
  }

  void run(List<Node> nodes) {
    for (Node node : nodes) {
      switch (node) {
        case Loop loop -> run(loop);
        case If guard -> run(value(guard.condition()) != 0 ? guard.whenTrue() : guard.whenFalse());
        case Assign assign -> memory.put(address(assign.written()), value(assigned(assign)));
        case Declare declare -> {
          extents.put(declare.variable(), declare.extents());
          memory
              .keySet()
              .removeIf(address ->
                  !declare.extents().isEmpty() && address.variable.equals(declare.variable()));
          memory.put(
              new Address(declare.variable(), List.of()),
              declare.initial().map(this::value).orElse(Double.NaN));
        }
        case Node.Break _, Node.Block _, Node.Opaque _ ->
            throw new IllegalArgumentException("no version holds " + node);
        case Observe observe -> observed.add(value(observe.value()));
        case Continue _ -> throw new AssertionError("not used in these tests");
      }
    }
  }

  private static Expr assigned(Assign assign) {
    return assign
        .update()
        .<Expr>map(operator ->
            new Binary(operator, assign.target(), assign.value(), assign.target().type()))
        .orElse(assign.value());
  }

  private void run(Loop loop) {
    double limit = value(loop.limit());
    List<Double> values = new ArrayList<>();
    double counter = value(loop.first());
    for (;
        loop.bound() == Bound.BELOW ? counter < limit : counter >= limit;
        counter += value(loop.step())) {
      values.add(counter);
    }
    Address address = address(Access.of(loop.counter()));
    for (double each : loop.execution().equals(Execution.IN_ORDER) ? values : values.reversed()) {
      memory.put(address, each);
      run(loop.body());
    }
    memory.put(address, counter);
  }

  private Address address(Access access) {
    List<Double> subscripts =
        access.subscripts().stream().map(subscript -> value(subscript) + 0.0).toList();
    List<Integer> bounds = extents.getOrDefault(access.variable(), List.of());
    for (int k = 0; k < bounds.size(); k++) {
      assertThat(subscripts.get(k))
          .as(access.variable().name())
          .isBetween(0.0, bounds.get(k) - 1.0);
    }
    return new Address(access.variable(), subscripts);
  }

  private double value(Expr expr) {
    return switch (expr.bare()) {
      case IntegerLiteral literal -> (double) literal.value();
      case BooleanLiteral literal -> literal.value() ? 1 : 0;
      case Access access when sizes.containsKey(access.variable().name()) ->
          sizes.get(access.variable().name());
      case Access access -> {
        Address address = address(access);
        boolean diagonal = address.subscripts.stream().distinct().count() == 1;
        double initial =
            new Random(Objects.hash(access.variable().name(), address.subscripts)).nextDouble();
        yield memory.getOrDefault(address, initial + (diagonal ? 40 : 0));
      }
      case Unary unary ->
          unary.operator() == Prefix.NEGATE
              ? -value(unary.operand())
              : truth(value(unary.operand()) == 0);
      case Conditional choice ->
          value(value(choice.condition()) != 0 ? choice.whenTrue() : choice.whenFalse());
      case Cast cast -> value(cast.operand());
      case Binary binary -> apply(binary, value(binary.left()), value(binary.right())) + 0.0;
      default -> throw new AssertionError("not used in these tests: " + expr);
    };
  }

  private static double apply(Binary binary, double left, double right) {
    return switch (binary.operator()) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> binary.type().isInteger() ? (double) (long) (left / right) : left / right;
      case REMAINDER -> left % right;
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case LESS -> truth(left < right);
      case LESS_EQUAL -> truth(left <= right);
      case GREATER -> truth(left > right);
      case GREATER_EQUAL -> truth(left >= right);
      case EQUAL -> truth(left == right);
      case AND -> truth(left != 0 && right != 0);
      case OR -> truth(left != 0 || right != 0);
      default -> throw new AssertionError("not used in these tests: " + binary);
    };
  }

  private static double truth(boolean holds) {
    return holds ? 1 : 0;
  }
}
