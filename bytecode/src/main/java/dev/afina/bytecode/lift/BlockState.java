package dev.afina.bytecode.lift;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** The state of the symbolic execution within one list of statements. */
final class BlockState {
  private static final Set<Operator> UPDATES =
      Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE);

  private final Inputs inputs;
  private final Map<Integer, Value> locals;
  private final List<Value> stack = new ArrayList<>();
  private final List<Node> nodes = new ArrayList<>();

  /** By slot, the variable from which the code after this block reads the slot's value. */
  private final Map<Integer, Variable> liveOut = new HashMap<>();

  BlockState(Inputs inputs, Map<Integer, Value> locals) {
    this.inputs = inputs;
    this.locals = new HashMap<>(locals);
  }

  /** The state for a branch or a loop body, after which the {@code live} slots are read. */
  BlockState inner(IntPredicate live) {
    BlockState inner = new BlockState(inputs, locals);
    for (int slot : locals.keySet()) {
      if (live.test(slot)) {
        variableIn(slot).ifPresent(variable -> inner.liveOut.put(slot, variable));
      }
    }
    return inner;
  }

  /** Whether each live-out slot ends up in the variable that the following code reads. */
  boolean deliversLiveOut() {
    return liveOut.entrySet().stream()
        .allMatch(slot -> variableIn(slot.getKey()).equals(Optional.of(slot.getValue())));
  }

  Map<Integer, Value> locals() {
    return locals;
  }

  List<Value> stack() {
    return stack;
  }

  List<Node> nodes() {
    return nodes;
  }

  void push(Expr number) {
    stack.add(new Value.Numeric(Primitives.widened(number)));
  }

  Value pop(Origin origin) {
    if (stack.isEmpty()) {
      throw MissedReason.UNKNOWN_INSTRUCTION.at(origin);
    }
    return stack.remove(stack.size() - 1);
  }

  Expr popNumber(Origin origin) {
    if (pop(origin) instanceof Value.Numeric number) {
      return number.expr();
    }
    throw MissedReason.UNKNOWN_INSTRUCTION.at(origin);
  }

  /** An object or a whole array, and not a row. */
  Value.Reference popInput(Origin origin) {
    if (pop(origin) instanceof Value.Reference input && input.subscripts().isEmpty()) {
      return input;
    }
    throw MissedReason.ARRAY_OF_OBJECTS.at(origin);
  }

  /** Adds a statement. Values on the stack that it would change are first saved in temporaries. */
  void emit(Node node) {
    Set<Variable> changed = VariableUses.assigned(List.of(node));
    stack.replaceAll(
        value -> value.map(expr -> mentions(expr, changed) ? saved(expr, node.origin()) : expr));
    nodes.add(node);
  }

  static boolean mentions(Expr expr, Set<Variable> variables) {
    return VariableUses.in(expr).anyMatch(variables::contains);
  }

  /** A new temporary that holds {@code value} as it is now. */
  Expr saved(Expr value, Origin origin) {
    Expr.Access temporary = Expr.Access.of(inputs.temporary("saved", value.type()));
    nodes.add(new Node.Assign(temporary, Optional.empty(), value, origin));
    return temporary;
  }

  /** Turns {@code x = x + e} into {@code x += e}, which the scheduler recognizes as a reduction. */
  void assign(Expr.Access target, Expr value, Origin origin) {
    emit(
        value instanceof Expr.Binary binary
                && binary.left().equals(target)
                && UPDATES.contains(binary.operator())
            ? new Node.Assign(target, Optional.of(binary.operator()), binary.right(), origin)
            : new Node.Assign(target, Optional.empty(), value, origin));
  }

  /** javac reuses slots, so a value that does not depend on the old one gets a new variable. */
  void store(int slot, String name, Expr value, Origin origin) {
    Variable variable =
        variableIn(slot)
            .filter(old -> old.type().equals(value.type()) && mentions(value, Set.of(old)))
            .orElseGet(() -> declare(slot, name, value.type()));
    assign(Expr.Access.of(variable), value, origin);
  }

  /** The variable for a new value of {@code slot}. A live-out slot keeps its variable. */
  Variable declare(int slot, String name, Type type) {
    Variable outer = liveOut.get(slot);
    Variable variable =
        outer != null && outer.type().equals(type) ? outer : inputs.temporary(name, type);
    locals.put(slot, new Value.Numeric(Expr.Access.of(variable)));
    return variable;
  }

  private Optional<Variable> variableIn(int slot) {
    return locals.get(slot) instanceof Value.Numeric number
            && number.expr() instanceof Expr.Access access
        ? Optional.of(access.variable())
        : Optional.empty();
  }

  /** For a row kept in a local: evaluates its subscripts now, and requires it to exist. */
  Value.Reference pinRow(Value.Reference row, Origin origin) {
    if (row.subscripts().isEmpty()) {
      return row;
    }
    if (row.descriptor().endsWith(";")) {
      throw MissedReason.ARRAY_OF_OBJECTS.at(origin);
    }
    Value.Reference fixed = (Value.Reference) row.map(expr -> saved(expr, origin));
    nodes.add(new Node.Observe(inputs.lengthOf(fixed)));
    return fixed;
  }

  /** Returns the value of {@code slot}, and removes the statement that has just assigned it. */
  Optional<Expr> retract(int slot) {
    Optional<Expr> value = variableIn(slot).map(Expr.Access::of);
    if (!nodes.isEmpty()
        && stack.isEmpty()
        && nodes.get(nodes.size() - 1) instanceof Node.Assign last
        && last.update().isEmpty()
        && value.equals(Optional.of(last.target()))) {
      nodes.remove(nodes.size() - 1);
      return Optional.of(last.value());
    }
    return value;
  }
}
