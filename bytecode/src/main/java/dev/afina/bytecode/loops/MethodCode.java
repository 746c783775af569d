package dev.afina.bytecode.loops;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.LineRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The instructions of a method, numbered without its labels and frames. Each loop has its test
 * first.
 */
public final class MethodCode {
  private final MethodNode method;
  private final List<AbstractInsnNode> steps = new ArrayList<>();
  private final List<Integer> lines = new ArrayList<>();
  private final IdentityHashMap<LabelNode, Integer> labels = new IdentityHashMap<>();

  /** The last instruction of each loop, by its header. */
  private final TreeMap<Integer, Integer> ends = new TreeMap<>();

  public MethodCode(MethodNode method) {
    this.method = method;
    IdentityHashMap<AbstractInsnNode, Integer> written = new IdentityHashMap<>();
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      line = node instanceof LineNumberNode number ? number.line : line;
      written.put(node, line);
    }
    for (AbstractInsnNode node : LoopRotation.nodesOf(method)) {
      if (node instanceof LabelNode label) {
        labels.put(label, steps.size());
      } else if (node.getOpcode() >= 0) {
        if (node instanceof JumpInsnNode jump
            && node.getOpcode() != Opcodes.JSR
            && labels.containsKey(jump.label)) {
          ends.put(indexOf(jump.label), steps.size());
        }
        steps.add(node);
        line = written.getOrDefault(node, line);
        lines.add(line);
      }
    }
    LoopExtents.close(ends);
  }

  public int size() {
    return steps.size();
  }

  public AbstractInsnNode at(int index) {
    return steps.get(index);
  }

  /** 0 if the class has no line numbers. */
  public int line(int index) {
    return lines.get(index);
  }

  /** Of the instructions from {@code start} to {@code end}. */
  public LineRange lines(int start, int end) {
    return new LineRange(line(start), Collections.max(lines.subList(start, end + 1)));
  }

  /** Where the jump at {@code index} leads. */
  public int target(int index) {
    return indexOf(((JumpInsnNode) at(index)).label);
  }

  private int indexOf(LabelNode label) {
    return requireNonNull(labels.get(label));
  }

  /** The targets of backward jumps, in order. */
  public List<Integer> headers() {
    return List.copyOf(ends.keySet());
  }

  /** The last instruction of the loop that begins at {@code header}, or -1. */
  public int endOfLoopAt(int header) {
    return ends.getOrDefault(header, -1);
  }

  /** Whether a loop begins from {@code first} up to {@code end}. */
  public boolean hasLoopBetween(int first, int end) {
    return first < end && !ends.subMap(first, end).isEmpty();
  }

  public boolean catchesBetween(int first, int last) {
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (indexOf(block.handler) >= first && indexOf(block.handler) <= last) {
        return true;
      }
    }
    return false;
  }

  /** The slot that the instruction assigns, or -1. */
  public int slotStoredAt(int index) {
    AbstractInsnNode step = at(index);
    if (step instanceof IincInsnNode increment) {
      return increment.var;
    }
    return step instanceof VarInsnNode access && step.getOpcode() >= Opcodes.ISTORE
        ? access.var
        : -1;
  }

  /** Whether an instruction from {@code first} up to {@code end} assigns {@code slot}. */
  public boolean stores(int slot, int first, int end) {
    for (int index = first; index < end; index++) {
      if (slotStoredAt(index) == slot) {
        return true;
      }
    }
    return false;
  }

  public boolean isLive(int slot, int index) {
    return nextLoad(slot, index) != Opcodes.NOP;
  }

  /** The opcode that next reads the value of {@code slot} at {@code start}; NOP if it is dead. */
  public int nextLoad(int slot, int start) {
    BitSet seen = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(start));
    while (!open.isEmpty()) {
      int index = open.pop();
      if (index < size() && !seen.get(index)) {
        seen.set(index);
        AbstractInsnNode step = at(index);
        if (step instanceof IincInsnNode increment && increment.var == slot) {
          return Opcodes.ILOAD;
        }
        if (step instanceof VarInsnNode access
            && access.var == slot
            && step.getOpcode() <= Opcodes.ALOAD) {
          return step.getOpcode();
        }
        addHandlers(index, open);
        if (slotStoredAt(index) != slot) {
          addSuccessors(index, open);
        }
      }
    }
    return Opcodes.NOP;
  }

  private void addHandlers(int index, Deque<Integer> open) {
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (indexOf(block.start) <= index && index < indexOf(block.end)) {
        open.push(indexOf(block.handler));
      }
    }
  }

  private void addSuccessors(int index, Deque<Integer> open) {
    AbstractInsnNode step = at(index);
    int opcode = step.getOpcode();
    List<LabelNode> cases = new ArrayList<>();
    if (step instanceof JumpInsnNode jump) {
      cases.add(jump.label);
    } else if (step instanceof TableSwitchInsnNode table) {
      cases.addAll(table.labels);
      cases.add(table.dflt);
    } else if (step instanceof LookupSwitchInsnNode lookup) {
      cases.addAll(lookup.labels);
      cases.add(lookup.dflt);
    }
    for (LabelNode label : cases) {
      open.push(indexOf(label));
    }
    // The opcodes from GOTO to RETURN are the jumps, the switches and the returns.
    if (opcode != Opcodes.ATHROW && (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN)) {
      open.push(index + 1);
    }
  }

  /** The liveness analysis cannot follow subroutines, which only classes before Java 6 have. */
  public boolean hasSubroutines() {
    for (AbstractInsnNode step : steps) {
      if (step.getOpcode() == Opcodes.JSR) {
        return true;
      }
    }
    return false;
  }

  /** The variable's name in the source, if the class was compiled with {@code -g}. */
  public String nameOf(int slot, int index) {
    if (method.localVariables != null) {
      for (LocalVariableNode local : method.localVariables) {
        if (local.index == slot
            && indexOf(local.start) <= index + 1
            && index < indexOf(local.end)) {
          return local.name;
        }
      }
    }
    return "local" + slot;
  }
}
