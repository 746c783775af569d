package dev.afina.bytecode.loops;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A loop as javac writes it: {@code header: test; body; increment; goto header}.
 *
 * @param test its conditional jump out
 * @param increment the first instruction that advances the counter
 * @param end its jump back
 * @param counter the counter's slot
 */
public record CountedLoop(
    MethodCode code, int header, int test, int increment, int end, int counter) {
  /**
   * A variable that the loop shares with the code around it.
   *
   * @param load the opcode that reads it
   */
  public record Local(int slot, int load, boolean written) {}

  public static Optional<CountedLoop> endingAt(MethodCode code, int end) {
    int header = code.target(end);
    int test = header;
    while (!(code.at(test) instanceof JumpInsnNode)) {
      test++;
    }
    int increment = incrementBefore(code, end);
    if (increment <= test
        || code.at(test).getOpcode() == Opcodes.GOTO
        || code.target(test) <= end
        || code.endOfLoopAt(header) != end
        || code.catchesBetween(header, end)) {
      return Optional.empty();
    }
    int counter = code.slotStoredAt(end - 1);
    return code.stores(counter, header, end - 1)
        ? Optional.empty()
        : Optional.of(new CountedLoop(code, header, test, increment, end, counter));
  }

  /**
   * Finds {@code i++}, or {@code i += step} with a step of one instruction; -1 if there is neither.
   */
  private static int incrementBefore(MethodCode code, int end) {
    if (end > 0 && code.at(end - 1) instanceof IincInsnNode) {
      return end - 1;
    }
    boolean adds =
        end > 4
            && code.at(end - 1).getOpcode() == Opcodes.ISTORE
            && (code.at(end - 2).getOpcode() == Opcodes.IADD
                || code.at(end - 2).getOpcode() == Opcodes.ISUB)
            && code.at(end - 4) instanceof VarInsnNode load
            && load.getOpcode() == Opcodes.ILOAD
            && load.var == code.slotStoredAt(end - 1);
    return adds ? end - 4 : -1;
  }

  public int exit() {
    return code.target(test);
  }

  public boolean contains(CountedLoop other) {
    return header < other.header && other.end < end;
  }

  /** The locals that the loop uses and that are live at its header. The counter comes first. */
  public List<Local> locals() {
    Set<Integer> named = new LinkedHashSet<>(List.of(counter));
    for (int index = header; index < end; index++) {
      if (code.at(index) instanceof VarInsnNode access) {
        named.add(access.var);
      } else if (code.at(index) instanceof IincInsnNode step) {
        named.add(step.var);
      }
    }
    List<Local> locals = new ArrayList<>();
    for (int slot : named) {
      int load = code.nextLoad(slot, header);
      if (load != Opcodes.NOP) {
        locals.add(new Local(slot, load, code.stores(slot, header, end)));
      }
    }
    return locals;
  }
}
