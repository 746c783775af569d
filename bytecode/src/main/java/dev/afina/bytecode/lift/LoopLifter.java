package dev.afina.bytecode.lift;

import dev.afina.bytecode.loops.CountedLoop;
import dev.afina.bytecode.loops.MethodCode;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lifts one loop. A plain {@code for} keeps its counter. Any other becomes {@code for (trip = 0; ;
 * trip++) { header; if (!test) break; body }}.
 *
 * @param flow lifts its body
 */
record LoopLifter(ControlFlowLifter flow, MethodCode code, CountedLoop loop) {
  Node.Loop lift(BlockState block, boolean counterEndsHere) {
    flow.forgetDead(block, loop.header());
    flow.forgetArrays(block, loop.header(), loop.end());
    Optional<Node.Loop> counted =
        counterEndsHere && loop.increment() >= 0 ? counted(block) : Optional.empty();
    return counted.orElseGet(() -> uncounted(block));
  }

  /**
   * The value that the code before the loop gives the counter, if that is a constant, or a local of
   * the loop plus one.
   */
  Optional<Expr> start(BlockState outside) {
    int store = loop.header() - 1;
    if (store < 1
        || code.at(store).getOpcode() != Opcodes.ISTORE
        || code.slotStoredAt(store) != loop.counter()) {
      return Optional.empty();
    }
    boolean isSum =
        code.at(store - 1).getOpcode() == Opcodes.IADD
            || code.at(store - 1).getOpcode() == Opcodes.ISUB;
    BlockState before = outside.inner(slot -> false);
    int first = store - (isSum ? 3 : 1);
    for (int index = Math.max(0, first); index < store; index++) {
      int opcode = code.at(index).getOpcode();
      boolean isOperand =
          (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5)
              || (opcode == Opcodes.ILOAD
                  && code.at(index) instanceof VarInsnNode load
                  && before.locals().containsKey(load.var)
                  && !code.stores(load.var, loop.header(), loop.end()));
      if (!isOperand && !(isSum && index == store - 1)) {
        return Optional.empty();
      }
      flow.execute(before, index);
    }
    return Optional.of(before.popNumber(origin()));
  }

  private Origin origin() {
    return flow.originOf(loop.header());
  }

  /** Lifts the header, and returns the condition under which the body runs. */
  private Expr test(BlockState body) {
    for (int index = loop.header(); index < loop.test(); index++) {
      flow.execute(body, index);
    }
    return new ArithmeticLifter(body, origin()).fallsThrough(code.at(loop.test()).getOpcode());
  }

  private Optional<Node.Loop> counted(BlockState block) {
    BlockState body = block.inner(slot -> slot != loop.counter());
    Variable counter =
        body.declare(loop.counter(), code.nameOf(loop.counter(), loop.header()), Type.INT);
    Expr own = Expr.Access.of(counter);
    if (!(test(body) instanceof Expr.Binary test)
        || !Operators.LOOP_TESTS.containsValue(test.operator())
        || !test.operands().contains(own)) {
      return Optional.empty();
    }
    boolean mirrored = test.right().equals(own);
    Expr limit = mirrored ? test.left() : test.right();
    Optional<Expr> step = stepOf(body);
    // The statements of a call in the test or the step would not run where they should.
    if (step.isEmpty() || !body.nodes().isEmpty() || BlockState.mentions(limit, Set.of(counter))) {
      return Optional.empty();
    }
    Expr first =
        block.retract(loop.counter()).orElseThrow(() -> MissedReason.NOT_COUNTED.at(origin()));
    flow.runInner(body, loop.test() + 1, loop.increment(), origin());
    if (body.nodes().isEmpty()) {
      throw MissedReason.UNUSED_VALUE.at(origin());
    }
    block.locals().remove(loop.counter());
    Operator relation = mirrored ? Operators.mirrored(test.operator()) : test.operator();
    Node.Bound bound = Operators.keyOf(Operators.LOOP_TESTS, relation).orElseThrow();
    return Optional.of(
        new Node.Loop(
            counter, first, bound, limit, step.get(), body.nodes(), Execution.IN_ORDER, origin()));
  }

  private Optional<Expr> stepOf(BlockState body) {
    if (code.at(loop.increment()) instanceof IincInsnNode increment) {
      return Optional.of(Primitives.literal(increment.incr));
    }
    if (code.at(loop.increment() + 1) instanceof VarInsnNode load
        && code.stores(load.var, loop.header(), loop.end())) {
      return Optional.empty();
    }
    flow.execute(body, loop.increment() + 1);
    Expr step = body.popNumber(flow.originOf(loop.increment()));
    return Optional.of(
        code.at(loop.end() - 2).getOpcode() == Opcodes.IADD
            ? step
            : new Expr.Unary(Expr.Prefix.NEGATE, step, Type.INT));
  }

  private Node.Loop uncounted(BlockState block) {
    BlockState body = block.inner(slot -> true);
    Expr goesOn = test(body);
    body.emit(new Node.If(goesOn, List.of(), List.of(new Node.Break()), origin()));
    flow.runInner(body, loop.test() + 1, loop.end() + 1, origin());
    Variable trip =
        flow.lifter().inputs().temporary(code.nameOf(loop.counter(), loop.header()), Type.INT);
    return new Node.Loop(
        trip,
        Primitives.literal(0),
        Node.Bound.BELOW,
        Operators.UNCOUNTED,
        Primitives.literal(1),
        body.nodes(),
        Execution.IN_ORDER,
        origin());
  }
}
