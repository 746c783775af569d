package dev.afina.bytecode.lift;

import dev.afina.bytecode.loops.MethodCode;
import dev.afina.bytecode.loops.PureCalls;
import dev.afina.bytecode.protocol.Message.FieldLoad.Kind;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lifts a call: the JDK's pure methods stay calls, and the program's own are inlined.
 *
 * @param depth how many inlined calls enclose it
 */
record CallLifter(Lifter lifter, BlockState block, Origin origin, int depth) {
  private static final int DEEPEST = 6;
  private static final int UNINLINABLE =
      Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT;
  private static final int BOUND_EARLY = Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL;

  void execute(MethodInsnNode use) {
    List<Value> arguments = new ArrayList<>();
    int count =
        org.objectweb.asm.Type.getArgumentCount(use.desc)
            + (use.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
    while (arguments.size() < count) {
      arguments.add(0, block.pop(origin));
    }
    if (PureCalls.has(use.owner, use.name, use.desc)) {
      block.push(
          pure(use, arguments.stream().map(value -> ((Value.Numeric) value).expr()).toList()));
    } else {
      inline(use, arguments);
    }
  }

  private static Expr pure(MethodInsnNode use, List<Expr> arguments) {
    Type result = Primitives.of(use.desc.substring(use.desc.length() - 1)).orElseThrow();
    if (result.isInteger() && (use.name.equals("min") || use.name.equals("max"))) {
      return new Expr.Binary(
          use.name.equals("min") ? Operator.MIN : Operator.MAX,
          arguments.get(0),
          arguments.get(1),
          result);
    }
    return new Expr.Call(use.owner + "." + use.name + use.desc, arguments, result);
  }

  private void inline(MethodInsnNode use, List<Value> arguments) {
    MethodNode method =
        target(use, arguments)
            .map(MemberResolver.Found::member)
            .filter(found ->
                depth < DEEPEST
                    && (found.access & UNINLINABLE) == 0
                    && found.tryCatchBlocks.isEmpty())
            .orElseThrow(() ->
                MissedReason.UNKNOWN_CALL.at(origin, use.owner.replace('/', '.') + "." + use.name));
    MethodCode code = new MethodCode(method);
    BlockState body = new BlockState(lifter.inputs(), Map.of());
    int slot = 0;
    for (Value argument : arguments) {
      pass(argument, slot, code, body);
      slot += argument.isWide() ? 2 : 1;
    }
    new ControlFlowLifter(lifter, code, origin.file(), depth + 1, Optional.empty())
        .run(body, 0, code.size());
    body.nodes().forEach(block::emit);
    block.stack().addAll(body.stack());
  }

  /**
   * Speculates that the receiver keeps the class that it has now. The agent tests that before each
   * chunk.
   */
  private Optional<MemberResolver.Found<MethodNode>> target(
      MethodInsnNode use, List<Value> arguments) {
    Optional<MemberResolver.Found<MethodNode>> declared = lifter.members().method(use, use.owner);
    if (use.getOpcode() == Opcodes.INVOKESTATIC) {
      return declared;
    }
    Value.Reference receiver = (Value.Reference) arguments.get(0);
    if (receiver.rank() > 0) {
      return Optional.empty();
    }
    if (declared.isPresent() && (declared.get().member().access & BOUND_EARLY) != 0) {
      lifter.inputs().guard(Kind.IS_INSTANCE, receiver, use.owner);
      return declared;
    }
    String descriptor = use.getOpcode() == Opcodes.INVOKESPECIAL ? "" : lifter.classOf(receiver);
    if (!descriptor.startsWith("L")) {
      return Optional.empty();
    }
    String exactClass = org.objectweb.asm.Type.getType(descriptor).getInternalName();
    lifter.inputs().guard(Kind.HAS_EXACT_CLASS, receiver, exactClass);
    return lifter.members().selected(use, exactClass);
  }

  private void pass(Value argument, int slot, MethodCode code, BlockState body) {
    if (argument instanceof Value.Reference array) {
      body.locals().put(slot, body.pinRow(array, origin));
      return;
    }
    Expr value = ((Value.Numeric) argument).expr();
    // The callee may assign a field that it was given.
    boolean staysTheSame =
        value.operands().isEmpty()
            && !(value instanceof Expr.Access read && read.variable().home() != Variable.Home.NEST);
    if (staysTheSame && !code.stores(slot, 0, code.size())) {
      body.locals().put(slot, argument);
    } else {
      body.store(slot, code.nameOf(slot, 0), value, origin);
    }
  }
}
