package dev.afina.bytecode;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Counts a method's instructions in one pass, and notes what it calls and whether it loops. */
final class InstructionCounter extends MethodVisitor {
  private final MethodId method;
  private final int[] counts = new int[Opcodes.IFNONNULL + 1];
  private final Map<Label, Integer> linesOfPassedLabels = new HashMap<>();
  private int line;
  int instructions;
  int locals;
  boolean handlesExceptions;
  boolean callsItself;
  boolean callsSameName;

  /** The line at which the last loop begins: negative without a loop, 0 without line numbers. */
  int lastLoopLine = -1;

  InstructionCounter(MethodId method) {
    super(Opcodes.ASM9);
    this.method = method;
  }

  /** How many instructions have an opcode from {@code first} to {@code last}. */
  int count(int first, int last) {
    int sum = 0;
    for (int opcode = first; opcode <= last; opcode++) {
      sum += counts[opcode];
    }
    return sum;
  }

  boolean has(int opcode) {
    return counts[opcode] > 0;
  }

  boolean has(OpcodeCategory category) {
    return category.countIn(this) > 0;
  }

  @Override
  public void visitInsn(int opcode) {
    counts[opcode]++;
    instructions++;
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    visitInsn(opcode);
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    visitInsn(opcode);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    visitInsn(opcode);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    visitInsn(opcode);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    visitInsn(opcode);
    if (name.equals(method.name())) {
      boolean itself = owner.equals(method.owner()) && descriptor.equals(method.descriptor());
      callsItself |= itself;
      callsSameName |= !itself;
    }
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    visitInsn(Opcodes.INVOKEDYNAMIC);
  }

  @Override
  public void visitLdcInsn(Object value) {
    visitInsn(Opcodes.LDC);
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    visitInsn(Opcodes.IINC);
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    visitInsn(Opcodes.MULTIANEWARRAY);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    visitInsn(opcode);
    noteJump(target);
  }

  @Override
  public void visitTableSwitchInsn(int low, int high, Label otherwise, Label... targets) {
    visitSwitch(Opcodes.TABLESWITCH, otherwise, targets);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
    visitSwitch(Opcodes.LOOKUPSWITCH, otherwise, targets);
  }

  private void visitSwitch(int opcode, Label otherwise, Label[] targets) {
    visitInsn(opcode);
    noteJump(otherwise);
    for (Label target : targets) {
      noteJump(target);
    }
  }

  private void noteJump(Label target) {
    lastLoopLine = Math.max(lastLoopLine, linesOfPassedLabels.getOrDefault(target, -1));
  }

  @Override
  public void visitLabel(Label label) {
    linesOfPassedLabels.put(label, line);
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
    linesOfPassedLabels.put(start, number);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    handlesExceptions = true;
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    locals = maxLocals;
  }
}
