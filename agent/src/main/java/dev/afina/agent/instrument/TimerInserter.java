package dev.afina.agent.instrument;

import dev.afina.agent.probe.Timers;
import dev.afina.agent.setup.ProbeOptions.Probe;
import java.util.Arrays;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Turns a body into {@code int token = enter(id); try { body } finally { exit(token); }}. */
final class TimerInserter extends MethodVisitor {
  private static final String TIMERS = Type.getInternalName(Timers.class);

  private final int id;
  private final Probe probe;
  private final int tokenSlot;
  private final boolean hasFrames;
  private final Label body = new Label();

  /** The token is kept in the first slot after the method's own {@code locals}. */
  TimerInserter(MethodVisitor writer, int id, Probe probe, int locals, boolean hasFrames) {
    super(Opcodes.ASM9, writer);
    this.id = id;
    this.probe = probe;
    this.tokenSlot = locals;
    this.hasFrames = hasFrames;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    super.visitLdcInsn(id);
    String entry = probe == Probe.SAMPLER ? "sample" : "enter";
    super.visitMethodInsn(Opcodes.INVOKESTATIC, TIMERS, entry, "(I)I", false);
    super.visitVarInsn(Opcodes.ISTORE, tokenSlot);
    super.visitLabel(body);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      exit();
    }
    super.visitInsn(opcode);
  }

  /** Adds the token to each stack map frame, padded with unused slots up to its own. */
  @Override
  public void visitFrame(int type, int localCount, Object[] locals, int stackSize, Object[] stack) {
    int slots = 0;
    for (int index = 0; index < localCount; index++) {
      slots += Opcodes.LONG.equals(locals[index]) || Opcodes.DOUBLE.equals(locals[index]) ? 2 : 1;
    }
    Object[] widened = Arrays.copyOf(locals, localCount + tokenSlot - slots + 1);
    Arrays.fill(widened, localCount, widened.length, Opcodes.TOP);
    widened[widened.length - 1] = Opcodes.INTEGER;
    super.visitFrame(type, widened.length, widened, stackSize, stack);
  }

  /** The handler is declared last, so that the method's own handlers come before it. */
  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    Label handler = new Label();
    super.visitTryCatchBlock(body, handler, handler, null);
    super.visitLabel(handler);
    if (hasFrames) {
      visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    }
    exit();
    super.visitInsn(Opcodes.ATHROW);
    super.visitMaxs(Math.max(2, maxStack + 1), tokenSlot + 1);
  }

  private void exit() {
    super.visitVarInsn(Opcodes.ILOAD, tokenSlot);
    super.visitMethodInsn(Opcodes.INVOKESTATIC, TIMERS, "exit", "(I)V", false);
  }
}
