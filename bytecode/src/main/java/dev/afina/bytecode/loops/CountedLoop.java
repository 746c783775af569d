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
 * A loop that tests an int at its top, and changes it: {@code header: test; body; goto header}.
 *
 * @param test its conditional jump out
 * @param end its last instruction
 * @param counter the slot of that int
 */
public record CountedLoop(MethodCode code, int header, int test, int end, int counter) {
  /**
   * A variable that the loop shares with the code around it.
   *
   * @param load the opcode that reads it
   */
  public record Local(int slot, int load, boolean written) {}

  public static Optional<CountedLoop> at(MethodCode code, int header) {
    int end = code.endOfLoopAt(header);
    int test = header;
    while (!(code.at(test) instanceof JumpInsnNode)) {
      test++;
    }
    int opcode = code.at(test).getOpcode();
    if (opcode > Opcodes.IF_ICMPLE
        || (code.target(test) >= header && code.target(test) <= end)
        || code.catchesBetween(header, end)) {
      return Optional.empty();
    }
    for (int index = header; index < test; index++) {
      if (code.at(index) instanceof VarInsnNode load
          && load.getOpcode() == Opcodes.ILOAD
          && code.stores(load.var, header, end)
          && code.isLive(load.var, header)) {
        return Optional.of(new CountedLoop(code, header, test, end, load.var));
      }
    }
    return Optional.empty();
  }

  /**
   * Where the counter is advanced, if that is done once, and last of all in each iteration;
   * otherwise -1.
   */
  public int increment() {
    for (int index = header; index < end; index++) {
      if (code.at(index) instanceof JumpInsnNode && code.target(index) == header) {
        return -1;
      }
    }
    boolean comesLast =
        code.at(end).getOpcode() == Opcodes.GOTO
            && code.target(end) == header
            && code.slotStoredAt(end - 1) == counter
            && !code.stores(counter, header, end - 1);
    int increment = comesLast ? incrementBefore(code, end) : -1;
    for (int index = test + 1; index < increment; index++) {
      if (code.at(index) instanceof JumpInsnNode
          && code.target(index) > increment
          && code.target(index) <= end) {
        return -1;
      }
    }
    return increment > test ? increment : -1;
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
    return header < other.header && other.end <= end;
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
