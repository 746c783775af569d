package dev.afina.bytecode.loops;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Moves a loop's test from its bottom, where Eclipse's compiler and others put it, to its top. */
final class LoopRotation {
  private LoopRotation() {}

  /**
   * The method's nodes, in which {@code goto test; body; test: if (c) goto body} has become {@code
   * test: if (!c) goto exit; body; goto test}. The method stays as it is.
   */
  static List<AbstractInsnNode> nodesOf(MethodNode method) {
    List<AbstractInsnNode> nodes = new ArrayList<>(List.of(method.instructions.toArray()));
    for (int at = 0; at < nodes.size(); at++) {
      if (nodes.get(at) instanceof JumpInsnNode jump
          && jump.getOpcode() <= Opcodes.IF_ICMPLE
          && method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump)) {
        rotate(nodes, at, method);
      }
    }
    return nodes;
  }

  private static void rotate(List<AbstractInsnNode> nodes, int end, MethodNode method) {
    JumpInsnNode back = (JumpInsnNode) nodes.get(end);
    int entry = nodes.indexOf(back.label);
    while (entry > 0 && nodes.get(entry).getOpcode() < 0) {
      entry--;
    }
    if (entry >= end
        || !(nodes.get(entry) instanceof JumpInsnNode skip)
        || skip.getOpcode() != Opcodes.GOTO) {
      return;
    }
    List<AbstractInsnNode> loop = nodes.subList(entry, end + 1);
    int test = loop.indexOf(skip.label);
    if (test < 0 || test <= loop.indexOf(back.label) || cutsHandler(loop, method)) {
      return;
    }
    LabelNode exit = new LabelNode();
    List<AbstractInsnNode> rotated = new ArrayList<>(loop.subList(test, loop.size() - 1));
    rotated.add(new JumpInsnNode(Opcodes.IFEQ + ((back.getOpcode() - Opcodes.IFEQ) ^ 1), exit));
    rotated.addAll(loop.subList(1, test));
    rotated.add(skip);
    for (int index = 0; index < rotated.size(); index++) {
      loop.set(index, rotated.get(index));
    }
    nodes.add(end + 1, exit);
  }

  /** A handler's range would come to cover other instructions. */
  private static boolean cutsHandler(List<AbstractInsnNode> loop, MethodNode method) {
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (loop.contains(block.start) || loop.contains(block.end)) {
        return true;
      }
    }
    return false;
  }
}
