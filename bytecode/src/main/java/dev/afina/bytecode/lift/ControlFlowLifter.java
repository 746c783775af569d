package dev.afina.bytecode.lift;

import dev.afina.bytecode.loops.CountedLoop;
import dev.afina.bytecode.loops.MethodCode;
import dev.afina.bytecode.protocol.Message.FieldLoad.Kind;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Recovers the loops and conditions of one method.
 *
 * @param depth how many calls deep it was inlined
 * @param around the innermost loop of this method whose body is being lifted
 */
record ControlFlowLifter(
    Lifter lifter, MethodCode code, String file, int depth, Optional<Body> around) {
  /**
   * The body of a loop. A jump back to its header counts as one to the instruction after its end.
   *
   * @param root the outermost loop of its method that is lifted
   */
  record Body(CountedLoop loop, CountedLoop root) {
    int latch() {
      return loop.end() + 1;
    }
  }

  /** Executes from {@code start} on, until every path has come to {@code end}. */
  void run(BlockState block, int start, int end) {
    int at = start;
    while (at != end) {
      if (at > end) {
        throw MissedReason.LEAVES_LOOP.at(originOf(start));
      }
      if (code.endOfLoopAt(at) >= 0) {
        at = innerLoop(block, at);
      } else if (code.at(at).getOpcode() == Opcodes.GOTO || returns(at)) {
        at = destination(at);
      } else if (code.at(at).getOpcode() == Opcodes.IFNULL
          || code.at(at).getOpcode() == Opcodes.IFNONNULL) {
        at =
            isNull(block, originOf(at)) == (code.at(at).getOpcode() == Opcodes.IFNULL)
                ? destination(at)
                : at + 1;
      } else if (code.at(at) instanceof JumpInsnNode) {
        at = branch(block, at, end);
      } else {
        execute(block, at++);
      }
    }
  }

  void execute(BlockState block, int index) {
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
  Origin originOf(int index) {
    return new Origin(file, code.line(index), index + 1);
  }

  private boolean returns(int index) {
    return code.at(index).getOpcode() >= Opcodes.IRETURN
        && code.at(index).getOpcode() <= Opcodes.RETURN;
  }

  private int destination(int jump) {
    int target = returns(jump) ? code.size() : code.target(jump);
    if (around.isPresent() && target == around.get().loop().header()) {
      return around.get().latch();
    }
    if (target <= jump) {
      throw MissedReason.NOT_COUNTED.at(originOf(jump));
    }
    // A break must not pass for the latch.
    return around.isPresent() && target == around.get().latch() ? code.size() : target;
  }

  private boolean isLive(int slot, int index) {
    return code.isLive(slot, instructionAt(index));
  }

  private int instructionAt(int index) {
    return around.isPresent() && index == around.get().latch()
        ? around.get().loop().header()
        : index;
  }

  /** Speculates that a reference stays null if it is now, and otherwise that it never is. */
  private boolean isNull(BlockState block, Origin origin) {
    Value.Reference tested = (Value.Reference) block.pop(origin);
    if (!tested.subscripts().isEmpty()) {
      var unused = block.pinRow(tested, origin);
      return false;
    }
    boolean isNull = lifter.classOf(tested).isEmpty();
    lifter.inputs().guard(isNull ? Kind.IS_NULL : Kind.IS_INSTANCE, tested, "java/lang/Object");
    return isNull;
  }

  /**
   * Whether the code from {@code start} on goes straight to a throw, or out of the whole nest. That
   * happens once at most.
   */
  private boolean exitsAt(int start) {
    for (int at = start; ; at++) {
      if (depth == 0
          && around.isPresent()
          && (at < around.get().root().header() || at > around.get().root().end() || returns(at))) {
        return true;
      }
      int opcode = code.at(at).getOpcode();
      if (opcode == Opcodes.GOTO) {
        return (code.target(at) > at
                || (depth == 0
                    && around.isPresent()
                    && code.target(at) < around.get().root().header()))
            && exitsAt(code.target(at));
      }
      if (opcode == Opcodes.ATHROW
          || returns(at)
          || code.at(at) instanceof JumpInsnNode
          || opcode == Opcodes.TABLESWITCH
          || opcode == Opcodes.LOOKUPSWITCH) {
        return opcode == Opcodes.ATHROW;
      }
    }
  }

  /**
   * Lifts both paths up to their join point, so {@code a && b} duplicates its else branch. A path
   * that exits, or that has no loop and cannot be lifted, becomes a side exit: versions require
   * that it is not taken.
   */
  private int branch(BlockState block, int jump, int end) {
    Origin origin = originOf(jump);
    Expr condition = new ArithmeticLifter(block, origin).fallsThrough(code.at(jump).getOpcode());
    if (exitsAt(code.target(jump))) {
      return onlyPath(block, jump, condition, true);
    }
    if (exitsAt(jump + 1)) {
      return onlyPath(block, jump, condition, false);
    }
    int join = joinAfter(jump);
    if (join > end) {
      throw MissedReason.LEAVES_LOOP.at(origin);
    }
    forgetDead(block, jump);
    shareResults(block, jump, join);
    BlockState whenTrue = block.inner(slot -> isLive(slot, join));
    BlockState whenFalse = block.inner(slot -> isLive(slot, join));
    if (!liftsPath(whenTrue, jump + 1, destination(jump), join, origin)) {
      return onlyPath(block, jump, condition, false);
    }
    if (!liftsPath(whenFalse, destination(jump), join, join, origin)) {
      return onlyPath(block, jump, condition, true);
    }
    forgetArrays(block, jump, join);
    merge(block, condition, whenTrue, whenFalse, origin);
    return join;
  }

  private int onlyPath(BlockState block, int jump, Expr fallsThrough, boolean falls) {
    block.emit(
        Operators.require(
            falls ? fallsThrough : new Expr.Unary(Expr.Prefix.NOT, fallsThrough, Type.BOOLEAN)));
    return falls ? jump + 1 : destination(jump);
  }

  /**
   * A path with a loop in its {@code own} part is likely to be hot, so its refusal is that of the
   * nest.
   */
  private boolean liftsPath(BlockState path, int start, int own, int join, Origin origin) {
    if (code.hasLoopBetween(start, own)) {
      runInner(path, start, join, origin);
      return true;
    }
    return lifter.inputs().attempt(() -> runInner(path, start, join, origin));
  }

  void runInner(BlockState inner, int start, int end, Origin origin) {
    run(inner, start, end);
    if (!inner.deliversLiveOut()) {
      throw MissedReason.CHANGES_TYPE.at(origin);
    }
  }

  private int joinAfter(int jump) {
    int join = destination(jump);
    for (int index = jump + 1; index < Math.min(join, code.size()); index++) {
      if (returns(index) && depth > 0) {
        join = code.size();
      } else if (code.at(index) instanceof JumpInsnNode && !exitsAt(code.target(index))) {
        boolean continues =
            around.isPresent() && code.target(index) == around.get().loop().header();
        join = Math.max(join, continues || code.target(index) > index ? destination(index) : 0);
      }
    }
    return join;
  }

  void forgetDead(BlockState block, int index) {
    block.locals().keySet().removeIf(slot -> !code.isLive(slot, index));
  }

  /** Forgets the array locals assigned in this range, since their value depends on the path. */
  void forgetArrays(BlockState block, int first, int end) {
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
          slot < 0 || block.locals().containsKey(slot)
              ? Opcodes.NOP
              : code.nextLoad(slot, instructionAt(join));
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
      return new Node.Observe(condition);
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

  private int innerLoop(BlockState block, int header) {
    CountedLoop loop =
        CountedLoop.at(code, header)
            .orElseThrow(() -> MissedReason.NOT_COUNTED.at(originOf(header)));
    LoopLifter lifting = inside(loop);
    block.emit(lifting.lift(block, !code.isLive(loop.counter(), loop.exit())));
    return destination(loop.test());
  }

  /** The agent itself sets the counter of the outermost loop after a chunk. */
  Node.Loop root(BlockState outside, CountedLoop loop) {
    LoopLifter lifting = inside(loop);
    Optional<Expr> start = lifting.start(outside);
    Node.Loop root = lifting.lift(outside, true);
    if (start.isEmpty()
        || root.limit().equals(Operators.UNCOUNTED)
        || !(root.step() instanceof Expr.IntegerLiteral step)) {
      return root;
    }
    // A chunk begins anywhere, but the model needs to know that row >= column in `for (row =
    // column; ...`.
    Expr first =
        new Expr.Binary(
            step.value() > 0 ? Operator.MAX : Operator.MIN, root.first(), start.get(), Type.INT);
    Node unchanged =
        Operators.require(new Expr.Binary(Operator.EQUAL, first, root.first(), Type.BOOLEAN));
    return root.withRange(first, root.bound(), root.limit(), step)
        .withBody(Stream.concat(Stream.of(unchanged), root.body().stream()).toList());
  }

  private LoopLifter inside(CountedLoop loop) {
    Body body = new Body(loop, around.map(Body::root).orElse(loop));
    return new LoopLifter(
        new ControlFlowLifter(lifter, code, file, depth, Optional.of(body)), code, loop);
  }
}
