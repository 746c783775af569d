package dev.afina.bytecode.lift;

import dev.afina.bytecode.loops.MethodCode;
import dev.afina.bytecode.protocol.Message.FieldLoad;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Lifts the instructions that read or write locals, array elements and fields. */
record MemoryLifter(
    Inputs inputs, MemberResolver members, MethodCode code, BlockState block, Origin origin) {
  /** Returns false if the instruction at {@code index} is not one of them. */
  boolean execute(int index) {
    AbstractInsnNode step = code.at(index);
    int opcode = step.getOpcode();
    if (step instanceof VarInsnNode access) {
      variable(opcode, access.var, code.nameOf(access.var, index));
    } else if (step instanceof IincInsnNode increment) {
      String name = code.nameOf(increment.var, index);
      variable(Opcodes.ILOAD, increment.var, name);
      block.push(
          new Expr.Binary(
              Operator.ADD, block.popNumber(origin), Primitives.literal(increment.incr), Type.INT));
      variable(Opcodes.ISTORE, increment.var, name);
    } else if (opcode == Opcodes.AALOAD) {
      Expr subscript = block.popNumber(origin);
      block.stack().add(array().at(subscript));
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      block.push(element());
    } else if (opcode >= Opcodes.IASTORE
        && opcode <= Opcodes.SASTORE
        && opcode != Opcodes.AASTORE) {
      Expr value = block.popNumber(origin);
      block.assign(element(), value, origin);
    } else if (opcode == Opcodes.ARRAYLENGTH) {
      block.push(inputs.lengthOf(array()));
    } else if (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC) {
      field((FieldInsnNode) step);
    } else {
      return false;
    }
    return true;
  }

  private void variable(int opcode, int slot, String name) {
    if (opcode <= Opcodes.ALOAD) {
      block
          .stack()
          .add(
              Optional.ofNullable(block.locals().get(slot))
                  .orElseThrow(() -> MissedReason.SWAPS_ARRAYS.at(origin, name)));
    } else if (opcode == Opcodes.ASTORE) {
      block.locals().put(slot, block.pinRow((Value.Reference) block.pop(origin), origin));
    } else {
      block.store(slot, name, block.popNumber(origin), origin);
    }
  }

  private Value.Reference array() {
    Value.Reference array = (Value.Reference) block.pop(origin);
    if (array.rank() == 0 || array.descriptor().endsWith(";")) {
      throw MissedReason.ARRAY_OF_OBJECTS.at(origin);
    }
    return array;
  }

  private Expr.Access element() {
    Expr subscript = block.popNumber(origin);
    Value.Reference array = array().at(subscript);
    return new Expr.Access(
        inputs.variable(array.slot(), array.name(), array.descriptor()), array.subscripts());
  }

  private void field(FieldInsnNode use) {
    MemberResolver.Found<FieldNode> field = members.field(use, origin);
    if ((field.member().access & Opcodes.ACC_VOLATILE) != 0) {
      throw MissedReason.VOLATILE_FIELD.at(origin, use.name);
    }
    int holder =
        use.getOpcode() == Opcodes.GETSTATIC
            ? FieldLoad.STATIC
            : ((Value.Reference) block.pop(origin)).slot();
    block
        .stack()
        .add(
            inputs.valueIn(
                inputs.loadField(holder, field.owner().name, use.name), use.name, use.desc));
  }
}
