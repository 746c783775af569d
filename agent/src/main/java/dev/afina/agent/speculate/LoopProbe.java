package dev.afina.agent.speculate;

import dev.afina.agent.chunk.Frame;
import dev.afina.agent.site.ProbeRuntime;
import dev.afina.bytecode.loops.CountedLoop;
import dev.afina.bytecode.protocol.Slots;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The code at a loop's header that passes the locals to the agent, and reads them back. */
final class LoopProbe {
  static final int STACK_WORDS = 4;

  private static final String SITES = Type.getInternalName(ProbeRuntime.class);
  private static final String FRAME = Type.getInternalName(Frame.class);
  private static final String A_FRAME = Type.getDescriptor(Frame.class);

  /** Descriptors in the order of the load opcodes, from {@code iload} on. */
  private static final List<String> TYPES = List.of("I", "J", "F", "D", "Ljava/lang/Object;");

  private final InsnList code = new InsnList();
  private final int id;

  private LoopProbe(int id) {
    this.id = id;
  }

  /** An upper bound on the size of the probe. */
  static int bytesFor(List<CountedLoop.Local> locals) {
    int bytes = 32;
    for (CountedLoop.Local local : locals) {
      bytes += local.written() ? 18 : 7;
    }
    return bytes;
  }

  /** The stack map frame at the header, if the class has frames. */
  static @Nullable FrameNode frameAt(CountedLoop loop) {
    AbstractInsnNode node = loop.code().at(loop.header()).getPrevious();
    while (node != null && node.getOpcode() < 0 && !(node instanceof FrameNode)) {
      node = node.getPrevious();
    }
    return node instanceof FrameNode frame ? frame : null;
  }

  static InsnList of(int id, CountedLoop loop, List<CountedLoop.Local> locals) {
    LoopProbe probe = new LoopProbe(id);
    LabelNode past = new LabelNode();
    probe.push(id);
    probe.code.add(new VarInsnNode(Opcodes.ILOAD, loop.counter()));
    probe.code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, SITES, "isDue", "(II)Z"));
    probe.code.add(new JumpInsnNode(Opcodes.IFEQ, past));
    probe.exchange(locals);
    probe.code.add(past);
    if (frameAt(loop) != null) {
      probe.code.add(new FrameNode(Opcodes.F_SAME, 0, null, 0, null));
    }
    return probe.code;
  }

  private void exchange(List<CountedLoop.Local> locals) {
    callSites("enter", "(I)" + A_FRAME);
    for (CountedLoop.Local local : locals) {
      code.add(new VarInsnNode(local.load(), local.slot()));
      code.add(
          new MethodInsnNode(
              Opcodes.INVOKEVIRTUAL, FRAME, "put", "(" + typeOf(local) + ")" + A_FRAME));
    }
    callSites("run", "(" + A_FRAME + "I)" + A_FRAME);
    for (int position = 0; position < locals.size(); position++) {
      CountedLoop.Local local = locals.get(position);
      if (local.written()) {
        code.add(new InsnNode(Opcodes.DUP));
        push(Slots.COUNTER + position);
        code.add(
            new MethodInsnNode(
                Opcodes.INVOKEVIRTUAL, FRAME, "get" + typeOf(local), "(I)" + typeOf(local)));
        code.add(new VarInsnNode(local.load() - Opcodes.ILOAD + Opcodes.ISTORE, local.slot()));
      }
    }
    callSites("leave", "(" + A_FRAME + "I)V");
  }

  private static String typeOf(CountedLoop.Local local) {
    return TYPES.get(local.load() - Opcodes.ILOAD);
  }

  private void callSites(String name, String descriptor) {
    push(id);
    code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, SITES, name, descriptor));
  }

  private void push(int number) {
    code.add(new IntInsnNode(Opcodes.SIPUSH, number));
  }
}
