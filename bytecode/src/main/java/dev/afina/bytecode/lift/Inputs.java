package dev.afina.bytecode.lift;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.protocol.Message.FieldLoad;
import dev.afina.bytecode.protocol.Message.FieldLoad.Kind;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes the variables of a nest, and keeps track of those that come from outside it. */
public final class Inputs {
  private final Map<Variable, Binding> bindings = new LinkedHashMap<>();
  private final Map<List<Object>, Variable> bound = new HashMap<>();
  private final Map<List<Object>, FieldLoad> fieldLoads = new LinkedHashMap<>();
  private int nextSlot;
  private int nextId;

  Inputs(int firstFreeSlot) {
    nextSlot = firstFreeSlot;
  }

  public Map<Variable, Binding> bindings() {
    return Map.copyOf(bindings);
  }

  /** The load of an object comes before the loads of its fields. */
  public List<FieldLoad> fieldLoads() {
    return List.copyOf(fieldLoads.values());
  }

  boolean fit() {
    return nextSlot <= Slots.COUNT;
  }

  public synchronized Variable temporary(String name, Type type) {
    return Variable.scalar(++nextId, name, type, Variable.Home.NEST);
  }

  /** A number or an array of numbers. */
  public Variable variable(int slot, String name, String descriptor) {
    int rank = descriptor.lastIndexOf('[') + 1;
    return bind(
        new Binding(slot, descriptor, false),
        name,
        Primitives.of(descriptor.substring(rank)).orElseThrow(),
        rank);
  }

  /** Lengths never change, so they are modelled as a separate, read-only array. */
  Expr.Access lengthOf(Value.Reference array) {
    Binding binding = new Binding(array.slot(), array.descriptor(), true);
    return new Expr.Access(
        bind(binding, array.name() + "_length", Type.INT, array.subscripts().size()),
        array.subscripts());
  }

  /** The variable has no aliases, since the agent tests for shared rows before each chunk. */
  private Variable bind(Binding binding, String name, Type type, int rank) {
    Variable variable =
        bound.computeIfAbsent(
            List.of(binding, rank),
            key ->
                new Variable(
                    ++nextId,
                    name,
                    type,
                    new Shape(rank, false, 0),
                    Variable.Home.OUTSIDE,
                    spelling(name, rank),
                    OptionalLong.empty()));
    bindings.put(variable, binding);
    return variable;
  }

  private static List<String> spelling(String name, int rank) {
    return IntStream.rangeClosed(0, rank)
        .mapToObj(piece -> (piece == 0 ? name : "]") + (piece < rank ? "[" : ""))
        .toList();
  }

  Value valueIn(int slot, String name, String descriptor) {
    return Primitives.of(descriptor).isPresent()
        ? new Value.Numeric(Primitives.widened(Expr.Access.of(variable(slot, name, descriptor))))
        : new Value.Reference(slot, name, descriptor, List.of());
  }

  /** Returns the field's slot. The arguments are as in {@link FieldLoad}. */
  int loadField(Kind kind, int holder, String owner, String name) {
    List<Object> key = List.of(kind == Kind.UPDATE ? Kind.READ : kind, holder, owner, name);
    FieldLoad known = fieldLoads.get(key);
    boolean isField = kind == Kind.READ || kind == Kind.UPDATE;
    int slot = known != null ? known.slot() : isField ? nextSlot++ : holder;
    if (known == null || kind == Kind.UPDATE) {
      fieldLoads.put(key, new FieldLoad(kind, slot, holder, owner.replace('/', '.'), name));
    }
    return slot;
  }

  /** Has the agent test an input before each chunk. */
  void guard(Kind test, Value.Reference input, String className) {
    var unused = loadField(test, input.slot(), className, "");
  }

  /**
   * Runs {@code lifting}. If that refuses, the loads and tests that it asked for are dropped, and
   * the result is false.
   */
  boolean attempt(Runnable lifting) {
    Map<List<Object>, FieldLoad> before = new LinkedHashMap<>(fieldLoads);
    try {
      lifting.run();
      return true;
    } catch (Refusal refusal) {
      fieldLoads.clear();
      fieldLoads.putAll(before);
      return false;
    }
  }

  /**
   * The variables of the fields that the nest assigns.
   *
   * @throws Refusal if two of its inputs could be the holder of one
   */
  Set<Variable> updatedFields(Origin origin) {
    Set<Variable> updated = new HashSet<>();
    for (FieldLoad load : fieldLoads.values()) {
      if (load.kind() == Kind.UPDATE) {
        if (fieldLoads.values().stream()
            .anyMatch(other ->
                other.slot() != load.slot()
                    && other.owner().equals(load.owner())
                    && other.name().equals(load.name()))) {
          throw MissedReason.SHARED_FIELD.at(origin, load.name());
        }
        bindings.keySet().stream()
            .filter(variable -> requireNonNull(bindings.get(variable)).slot() == load.slot())
            .forEach(updated::add);
      }
    }
    return updated;
  }

  /**
   * A second variable for an input that the nest assigns, which keeps the value that it had before
   * the chunk.
   */
  public Variable initialValueOf(Variable input) {
    Variable initial =
        Variable.scalar(++nextId, "first_" + input.name(), input.type(), Variable.Home.OUTSIDE);
    bindings.put(initial, requireNonNull(bindings.get(input)));
    return initial;
  }

  /**
   * Where a routine finds a variable.
   *
   * @param descriptor of what the slot holds
   * @param length whether the variable is the length of that array, or the lengths of its rows
   */
  public record Binding(int slot, String descriptor, boolean length) {}
}
