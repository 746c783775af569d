package dev.afina.bytecode.lift;

import static java.util.Objects.requireNonNull;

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
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Recovers the loops and conditions of one method.
 *
 * @param depth how many calls deep it was inlined
 */
record ControlFlowLifter(Lifter lifter, MethodCode code, String file, int depth) {

  private static final Map<Operator, Operator> MIRRORED =
      Map.of(
          Operator.LESS,
          Operator.GREATER,
          Operator.LESS_EQUAL,
          Operator.GREATER_EQUAL,
          Operator.GREATER,
          Operator.LESS,
          Operator.GREATER_EQUAL,
          Operator.LESS_EQUAL);

  /** Executes from {@code start} on, until every path has come to {@code end}. */
  void run(BlockState block, int start, int end) {
    int at = start;
    while (at != end) {
      if (at > end) {
        throw MissedReason.LEAVES_LOOP.at(originOf(start));
      }
      int loopEnd = code.endOfLoopAt(at);
      if (loopEnd >= 0) {
        at = innerLoop(block, loopEnd);
      } else if (code.at(at).getOpcode() == Opcodes.GOTO || returns(at)) {
        at = destination(at);
      } else if (code.at(at) instanceof JumpInsnNode) {
        at = branch(block, at, end);
      } else {
        execute(block, at++);
      }
    }
  }

  private void execute(BlockState block, int index) {
    Origin origin = originOf(index);
    lifter.spendStep(origin);
    if (code.at(index) instanceof MethodInsnNode call) {
      new CallLifter(lifter, block, origin, depth).execute(call);
    } else if (!new MemoryLifter(lifter.inputs(), lifter.members(), code, block, origin)
        .execute(index)) {
      new ArithmeticLifter(block, origin).execute(code.at(index));
    }
  }

  /** The column is the instruction's index, which keeps otherwise equal statements distinct. */
  private Origin originOf(int index) {
    return new Origin(file, code.line(index), index + 1);
  }

  private boolean returns(int index) {
    return code.at(index).getOpcode() >= Opcodes.IRETURN
        && code.at(index).getOpcode() <= Opcodes.RETURN;
  }

  private int destination(int jump) {
    int target = returns(jump) ? code.size() : code.target(jump);
    if (target <= jump) {
      throw MissedReason.NOT_COUNTED.at(originOf(jump));
    }
    return target;
  }

  /** Lifts both paths up to their join point, so {@code a && b} duplicates its else branch. */
  private int branch(BlockState block, int jump, int end) {
    Origin origin = originOf(jump);
    Expr condition = new ArithmeticLifter(block, origin).fallsThrough(code.at(jump).getOpcode());
    int join = joinAfter(jump);
    if (join > end) {
      throw MissedReason.LEAVES_LOOP.at(origin);
    }
    forgetDead(block, jump);
    shareResults(block, jump, join);
    BlockState whenTrue = block.inner(slot -> code.isLive(slot, join));
    BlockState whenFalse = block.inner(slot -> code.isLive(slot, join));
    runInner(whenTrue, jump + 1, join, origin);
    runInner(whenFalse, destination(jump), join, origin);
    forgetArrays(block, jump, join);
    merge(block, condition, whenTrue, whenFalse, origin);
    return join;
  }

  private void runInner(BlockState inner, int start, int end, Origin origin) {
    run(inner, start, end);
    if (!inner.deliversLiveOut()) {
      throw MissedReason.CHANGES_TYPE.at(origin);
    }
  }

  private int joinAfter(int jump) {
    int join = destination(jump);
    for (int index = jump + 1; index < join; index++) {
      if (returns(index)) {
        join = code.size();
      } else if (code.at(index) instanceof JumpInsnNode) {
        join = Math.max(join, code.target(index));
      }
    }
    return join;
  }

  private void forgetDead(BlockState block, int index) {
    block.locals().keySet().removeIf(slot -> !code.isLive(slot, index));
  }

  /** Forgets the array locals assigned in this range, since their value depends on the path. */
  private void forgetArrays(BlockState block, int first, int end) {
    block
        .locals()
        .entrySet()
        .removeIf(local ->
            local.getValue() instanceof Value.Reference && code.stores(local.getKey(), first, end));
  }

  /** Declares the results before the branch, so that both arms assign the same variables. */
  private void shareResults(BlockState block, int jump, int join) {
    for (int index = jump; index < join; index++) {
      int slot = code.slotStoredAt(index);
      int load =
          slot < 0 || block.locals().containsKey(slot) ? Opcodes.NOP : code.nextLoad(slot, join);
      if (load >= Opcodes.ILOAD && load <= Opcodes.DLOAD) {
        block.declare(
            slot, code.nameOf(slot, index), Primitives.COMPUTATIONAL.get(load - Opcodes.ILOAD));
      }
    }
  }

  private void merge(
      BlockState block, Expr condition, BlockState whenTrue, BlockState whenFalse, Origin origin) {
    if (whenTrue.stack().isEmpty() && whenFalse.stack().isEmpty()) {
      block.emit(guard(condition, whenTrue.nodes(), whenFalse.nodes(), origin));
      return;
    }
    Expr first = whenTrue.popNumber(origin);
    Expr second = whenFalse.popNumber(origin);
    if (!whenTrue.stack().isEmpty() || !whenFalse.stack().isEmpty()) {
      throw MissedReason.UNKNOWN_INSTRUCTION.at(origin);
    }
    if (whenTrue.nodes().isEmpty() && whenFalse.nodes().isEmpty()) {
      block.push(new Expr.Conditional(condition, first, second, first.type()));
      return;
    }
    Expr.Access chosen = Expr.Access.of(lifter.inputs().temporary("chosen", first.type()));
    whenTrue.assign(chosen, first, origin);
    whenFalse.assign(chosen, second, origin);
    block.emit(new Node.If(condition, whenTrue.nodes(), whenFalse.nodes(), origin));
    block.push(chosen);
  }

  private static Node guard(
      Expr condition, List<Node> whenTrue, List<Node> whenFalse, Origin origin) {
    if (whenTrue.isEmpty() && whenFalse.isEmpty()) {
      throw MissedReason.UNUSED_VALUE.at(origin);
    }
    if (whenTrue.size() == 1
        && whenTrue.get(0) instanceof Node.If inner
        && inner.whenFalse().equals(whenFalse)) {
      return new Node.If(
          new Expr.Binary(Operator.AND, condition, inner.condition(), Type.BOOLEAN),
          inner.whenTrue(),
          whenFalse,
          origin);
    }
    return new Node.If(condition, whenTrue, whenFalse, origin);
  }

  private int innerLoop(BlockState block, int end) {
    Origin origin = originOf(code.target(end));
    CountedLoop loop =
        CountedLoop.endingAt(code, end).orElseThrow(() -> MissedReason.NOT_COUNTED.at(origin));
    if (code.isLive(loop.counter(), loop.exit())) {
      throw MissedReason.COUNTER_OUTLIVES.at(origin, code.nameOf(loop.counter(), loop.header()));
    }
    Expr first =
        block.retract(loop.counter()).orElseThrow(() -> MissedReason.NOT_COUNTED.at(origin));
    block.emit(loop(block, loop, first));
    block.locals().remove(loop.counter());
    return loop.exit();
  }

  Node.Loop loop(BlockState block, CountedLoop loop, Expr first) {
    Origin origin = originOf(loop.header());
    forgetDead(block, loop.header());
    forgetArrays(block, loop.header(), loop.end());
    BlockState body = block.inner(slot -> slot != loop.counter());
    Variable counter =
        body.declare(loop.counter(), code.nameOf(loop.counter(), loop.header()), Type.INT);
    for (int index = loop.header(); index < loop.test(); index++) {
      execute(body, index);
    }
    Expr condition =
        new ArithmeticLifter(body, origin).fallsThrough(code.at(loop.test()).getOpcode());
    if (!body.nodes().isEmpty()
        || !(condition instanceof Expr.Binary test)
        || !Operators.LOOP_TESTS.containsValue(test.operator())) {
      throw MissedReason.NOT_COUNTED.at(origin);
    }
    boolean mirrored = test.right().equals(Expr.Access.of(counter));
    Expr limit = mirrored ? test.left() : test.right();
    Expr step = stepOf(body, loop);
    if (!(mirrored || test.left().equals(Expr.Access.of(counter)))
        || BlockState.mentions(limit, Set.of(counter))) {
      throw MissedReason.NOT_COUNTED.at(origin);
    }
    runInner(body, loop.test() + 1, loop.increment(), origin);
    if (body.nodes().isEmpty()) {
      throw MissedReason.UNUSED_VALUE.at(origin);
    }
    Operator relation = mirrored ? requireNonNull(MIRRORED.get(test.operator())) : test.operator();
    Node.Bound bound = Operators.keyOf(Operators.LOOP_TESTS, relation).orElseThrow();
    return new Node.Loop(
        counter, first, bound, limit, step, body.nodes(), Execution.IN_ORDER, origin);
  }

  private Expr stepOf(BlockState body, CountedLoop loop) {
    if (code.at(loop.increment()) instanceof IincInsnNode increment) {
      return Primitives.literal(increment.incr);
    }
    if (code.at(loop.increment() + 1) instanceof VarInsnNode load
        && code.stores(load.var, loop.header(), loop.end())) {
      throw MissedReason.NOT_COUNTED.at(originOf(loop.header()));
    }
    execute(body, loop.increment() + 1);
    Expr step = body.popNumber(originOf(loop.increment()));
    // The statements of a call in the step would run before the body, and not after it.
    if (!body.nodes().isEmpty()) {
      throw MissedReason.NOT_COUNTED.at(originOf(loop.header()));
    }
    return code.at(loop.end() - 2).getOpcode() == Opcodes.IADD
        ? step
        : new Expr.Unary(Expr.Prefix.NEGATE, step, Type.INT);
  }
}
