package dev.afina.bytecode.lower;

import dev.afina.bytecode.lift.Inputs.Binding;
import dev.afina.bytecode.lift.Primitives;
import dev.afina.ir.Variable;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Type;

/** The local variables of one generated method. No slot is reused. */
final class LocalSlots {
  private final Map<Variable, Binding> bindings;
  private final Map<Variable, Integer> slots = new HashMap<>();
  private int nextSlot;

  LocalSlots(Map<Variable, Binding> bindings, int firstSlot) {
    this.bindings = bindings;
    nextSlot = firstSlot;
  }

  /**
   * A variable for the lengths of rows holds the array itself. A whole array's length is an int.
   */
  Type typeOf(Variable variable) {
    Binding binding = bindings.get(variable);
    return Type.getType(
        binding != null && variable.rank() > 0
            ? binding.descriptor()
            : "[".repeat(variable.rank()) + Primitives.descriptorOf(variable.type()));
  }

  boolean isLength(Variable variable) {
    Binding binding = bindings.get(variable);
    return binding != null && binding.length();
  }

  boolean has(Variable variable) {
    return slots.containsKey(variable);
  }

  int slotOf(Variable variable) {
    return slots.computeIfAbsent(variable, key -> allocate(typeOf(variable).getSize()));
  }

  private int allocate(int words) {
    nextSlot += words;
    return nextSlot - words;
  }
}
