package dev.afina.bytecode.lower;

import dev.afina.bytecode.lift.Inputs.Binding;
import dev.afina.ir.Variable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Moves a routine's inputs from their slots into local variables, and its results back. */
record ArgumentWriter(ExprWriter values) {
  static final int NUMBERS = 1;
  static final int REFERENCES = 2;

  void load(Variable variable, Binding binding) {
    MethodVisitor out = values.out();
    if (binding.descriptor().startsWith("[")) {
      loadReference(binding.slot(), binding.descriptor());
      if (variable.rank() == 0) {
        out.visitInsn(Opcodes.ARRAYLENGTH);
      }
    } else {
      address(binding);
      out.visitInsn(Opcodes.LALOAD);
      if (variable.type().bits() < Long.SIZE) {
        out.visitInsn(Opcodes.L2I);
      }
      switch (binding.descriptor()) {
        case "F" ->
            out.visitMethodInsn(
                Opcodes.INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F", false);
        case "D" ->
            out.visitMethodInsn(
                Opcodes.INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D", false);
        default -> {}
      }
    }
    values.storeWhole(variable);
  }

  void store(Variable variable, Binding binding) {
    MethodVisitor out = values.out();
    address(binding);
    values.loadWhole(variable);
    switch (binding.descriptor()) {
      case "F" ->
          out.visitMethodInsn(
              Opcodes.INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I", false);
      case "D" ->
          out.visitMethodInsn(
              Opcodes.INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J", false);
      default -> {}
    }
    if (variable.type().bits() < Long.SIZE) {
      out.visitInsn(Opcodes.I2L);
    }
    out.visitInsn(Opcodes.LASTORE);
  }

  void loadReference(int slot, String type) {
    MethodVisitor out = values.out();
    out.visitVarInsn(Opcodes.ALOAD, REFERENCES);
    out.visitTypeInsn(Opcodes.CHECKCAST, "[Ljava/lang/Object;");
    out.visitLdcInsn(slot);
    out.visitInsn(Opcodes.AALOAD);
    out.visitTypeInsn(Opcodes.CHECKCAST, type);
  }

  private void address(Binding binding) {
    values.out().visitVarInsn(Opcodes.ALOAD, NUMBERS);
    values.out().visitTypeInsn(Opcodes.CHECKCAST, "[J");
    values.out().visitLdcInsn(binding.slot());
  }
}
