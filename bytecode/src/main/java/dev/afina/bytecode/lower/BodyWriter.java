package dev.afina.bytecode.lower;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Operators;
import dev.afina.bytecode.lift.VariableUses;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Writes the statements of one generated method. */
final class BodyWriter {
  /**
   * A nest of at most this depth is outlined into a method. HotSpot then compiles the hot code once
   * and alone, and not again for an on-stack replacement at each outer loop.
   */
  private static final int KERNEL_DEPTH = 2;

  private final RoutineWriter routine;
  private final ExprWriter values;
  private final MethodVisitor out;
  private final Role role;
  private final Deque<Label> exits = new ArrayDeque<>();

  /** The kind of method that is written, which decides what it may outline. */
  enum Role {
    /** The routine's entry. It outlines parallel loops and kernels. */
    ENTRY,
    /** One thread's share of a parallel loop. It outlines kernels. */
    SHARE,
    KERNEL
  }

  BodyWriter(RoutineWriter routine, ExprWriter values, Role role) {
    this.routine = routine;
    this.values = values;
    this.role = role;
    out = values.out();
  }

  /** Zeroes all locals, as the JVM's verifier cannot see that a guarded read follows a write. */
  void clearLocals(List<Node> body) {
    for (Variable variable : VariableUses.all(body)) {
      if (!values.scope().has(variable)) {
        if (variable.rank() > 0) {
          out.visitInsn(Opcodes.ACONST_NULL);
        } else {
          values.write(new Expr.IntegerLiteral(0, Type.INT), variable.type());
        }
        values.storeWhole(variable);
      }
    }
  }

  void write(List<Node> nodes) {
    nodes.forEach(this::write);
  }

  private void write(Node node) {
    if (node instanceof Node.Assign assign) {
      assign(assign);
    } else if (node instanceof Node.Loop loop) {
      outlineOrWrite(loop);
    } else if (node instanceof Node.If guard) {
      Label otherwise = new Label();
      Label end = new Label();
      values.jump(guard.condition(), false, otherwise);
      write(guard.whenTrue());
      out.visitJumpInsn(Opcodes.GOTO, end);
      out.visitLabel(otherwise);
      write(guard.whenFalse());
      out.visitLabel(end);
    } else if (node instanceof Node.Declare declare) {
      declare(declare);
    } else if (node instanceof Node.Observe observe) {
      copy(((Expr.Call) observe.value()).arguments());
    } else if (node instanceof Node.Break) {
      out.visitJumpInsn(Opcodes.GOTO, exits.element());
    } else {
      write(((Node.Block) node).body());
    }
  }

  private void assign(Node.Assign assign) {
    Expr.Access target = assign.written();
    boolean element = !target.subscripts().isEmpty();
    if (element) {
      values.address(target);
    }
    values.write(
        assign
            .update()
            .<Expr>map(operator ->
                new Expr.Binary(
                    operator,
                    target,
                    assign.value(),
                    ExprWriter.common(target.type(), assign.value().type())))
            .orElse(assign.value()),
        target.type());
    if (element) {
      out.visitInsn(ExprWriter.onJvm(target.type()).getOpcode(Opcodes.IASTORE));
    } else {
      values.storeWhole(target.variable());
    }
  }

  /** The only {@code Observe} in a routine is an {@link Operators#COPY}. */
  private void copy(List<Expr> arguments) {
    values.address((Expr.Access) arguments.get(0));
    values.address((Expr.Access) arguments.get(1));
    values.write(arguments.get(2), Type.INT);
    out.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        "java/lang/System",
        "arraycopy",
        "(Ljava/lang/Object;ILjava/lang/Object;II)V",
        false);
  }

  private void declare(Node.Declare declare) {
    Variable variable = declare.variable();
    if (variable.rank() > 0) {
      declare.extents().forEach(out::visitLdcInsn);
      out.visitMultiANewArrayInsn(values.scope().typeOf(variable).getDescriptor(), variable.rank());
      values.storeWhole(variable);
    } else if (declare.initial().isPresent()) {
      values.write(declare.initial().get(), variable.type());
      values.storeWhole(variable);
    }
  }

  private void outlineOrWrite(Node.Loop loop) {
    boolean mayOutline = role != Role.KERNEL && VariableUses.isSelfContained(loop);
    if (mayOutline && role == Role.ENTRY && isShared(loop)) {
      routine.callShared(loop, values);
    } else if (mayOutline
        && loop.depth() <= KERNEL_DEPTH
        && (role == Role.SHARE || loop.walk().noneMatch(BodyWriter::isShared))) {
      routine.call(loop, values, Role.KERNEL);
    } else {
      loop(loop);
    }
  }

  private static boolean isShared(Node node) {
    return node instanceof Node.Loop loop
        && loop.execution().threads() != Execution.Threads.NONE
        && loop.step() instanceof Expr.IntegerLiteral;
  }

  private void loop(Node.Loop loop) {
    Variable counter = loop.counter();
    Label header = new Label();
    exits.push(new Label());
    values.write(loop.first(), counter.type());
    values.storeWhole(counter);
    Expr limit = hoistLimit(loop);
    out.visitLabel(header);
    values.jump(
        new Expr.Binary(testOf(loop), Expr.Access.of(counter), limit, Type.BOOLEAN),
        false,
        exits.element());
    write(loop.body());
    assign(
        new Node.Assign(
            Expr.Access.of(counter), Optional.of(Operator.ADD), loop.step(), loop.origin()));
    out.visitJumpInsn(Opcodes.GOTO, header);
    out.visitLabel(exits.pop());
  }

  /** C2 counts and vectorizes a loop only if it sees that the limit is invariant. */
  private Expr hoistLimit(Node.Loop loop) {
    Set<Variable> assigned = VariableUses.assigned(loop.body());
    if (loop.limit().operands().isEmpty()
        || VariableUses.in(loop.limit()).anyMatch(assigned::contains)) {
      return loop.limit();
    }
    Variable limit = routine.temporary(loop.limit().type());
    values.write(loop.limit(), limit.type());
    values.storeWhole(limit);
    return Expr.Access.of(limit);
  }

  static Operator testOf(Node.Loop loop) {
    if (loop.bound() == Node.Bound.BY_STEP) {
      return ((Expr.IntegerLiteral) loop.step()).value() > 0
          ? Operator.LESS_EQUAL
          : Operator.GREATER_EQUAL;
    }
    return requireNonNull(Operators.LOOP_TESTS.get(loop.bound()));
  }
}
