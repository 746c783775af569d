package dev.afina.bytecode.lower;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Inputs.Binding;
import dev.afina.bytecode.lift.VariableUses;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Writes a class that runs some statements, by the convention of {@link Slots}. It names no class
 * but the JDK's. Its scalar results are stored last, so a routine that throws has changed none.
 */
public final class RoutineWriter {
  /** The number of the thread that runs a statement, from 0. */
  public static final Variable WORKER =
      Variable.scalar(0, "worker_number", Type.INT, Variable.Home.NEST);

  private static final String NAME = "AfinaRoutine";
  private static final String WORKER_POOL = "java/util/function/ObjIntConsumer";
  private static final String REGION = "region";

  private final ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final Map<Variable, Binding> bindings;
  private final List<Region> regions = new ArrayList<>();
  private final Variable from = temporary(Type.INT);
  private final Variable to = temporary(Type.INT);
  private int methods;
  private int temporaries;

  /** A parallel loop. The threads read its {@code captured} variables from fields. */
  private record Region(int number, Node.Loop share, List<Variable> captured) {}

  private RoutineWriter(Map<Variable, Binding> bindings) {
    this.bindings = bindings;
  }

  public static byte[] write(List<Node> body, Map<Variable, Binding> bindings) {
    RoutineWriter routine = new RoutineWriter(bindings);
    String[] interfaces = {
      "java/util/function/BiConsumer", "java/util/function/LongBinaryOperator"
    };
    routine.type.visit(
        Opcodes.V17,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL,
        NAME,
        null,
        "java/lang/Object",
        interfaces);
    routine.type.visitField(0, REGION, "I", null, null);
    routine.writeConstructor();
    routine.writeEntry(body);
    routine.writeDispatch();
    return routine.type.toByteArray();
  }

  Variable temporary(Type of) {
    return Variable.scalar(--temporaries, "lowered", of, Variable.Home.NEST);
  }

  private ExprWriter begin(int access, String name, String descriptor, int firstSlot) {
    return new ExprWriter(
        type.visitMethod(access, name, descriptor, null, null),
        new LocalSlots(bindings, firstSlot));
  }

  private static void finish(MethodVisitor out, int opcode) {
    out.visitInsn(opcode);
    out.visitMaxs(0, 0);
  }

  private void writeConstructor() {
    MethodVisitor out = begin(Opcodes.ACC_PUBLIC, "<init>", "()V", 1).out();
    out.visitVarInsn(Opcodes.ALOAD, 0);
    out.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    finish(out, Opcodes.RETURN);
  }

  private void writeEntry(List<Node> body) {
    ExprWriter values =
        begin(Opcodes.ACC_PUBLIC, "accept", "(Ljava/lang/Object;Ljava/lang/Object;)V", 3);
    ArgumentWriter arguments = new ArgumentWriter(values);
    List<Variable> inputs = VariableUses.all(body).stream().filter(bindings::containsKey).toList();
    inputs.forEach(input -> arguments.load(input, requireNonNull(bindings.get(input))));
    writeBody(body, values, BodyWriter.Role.ENTRY);
    Set<Variable> assigned = VariableUses.assigned(body);
    inputs.stream()
        .filter(input -> input.rank() == 0 && assigned.contains(input))
        .forEach(result -> arguments.store(result, requireNonNull(bindings.get(result))));
    finish(values.out(), Opcodes.RETURN);
  }

  private void writeBody(List<Node> body, ExprWriter values, BodyWriter.Role role) {
    BodyWriter writer = new BodyWriter(this, values, role);
    writer.clearLocals(body);
    writer.write(body);
  }

  /** Outlines {@code loop} into a new method, and writes the call of it. */
  void call(Node.Loop loop, ExprWriter caller, BodyWriter.Role role) {
    List<Variable> parameters = VariableUses.free(List.of(loop));
    String name = role.name().toLowerCase(Locale.ROOT) + methods++;
    String descriptor =
        parameters.stream()
            .map(it -> caller.scope().typeOf(it).getDescriptor())
            .collect(Collectors.joining("", "(", ")V"));
    ExprWriter callee = begin(Opcodes.ACC_STATIC, name, descriptor, 0);
    parameters.forEach(callee.scope()::slotOf);
    writeBody(List.of(loop), callee, role);
    finish(callee.out(), Opcodes.RETURN);
    parameters.forEach(caller::loadWhole);
    caller.out().visitMethodInsn(Opcodes.INVOKESTATIC, NAME, name, descriptor, false);
  }

  void callShared(Node.Loop loop, ExprWriter caller) {
    Node.Bound before =
        ((Expr.IntegerLiteral) loop.step()).value() > 0 ? Node.Bound.BELOW : Node.Bound.ABOVE;
    Node.Loop share =
        loop.withRange(iteration(loop, from), before, iteration(loop, to), loop.step());
    Region region =
        new Region(
            regions.size(),
            share,
            VariableUses.free(List.of(share)).stream()
                .filter(it -> !List.of(from, to, WORKER).contains(it))
                .toList());
    regions.add(region);
    MethodVisitor out = caller.out();
    for (Variable variable : region.captured()) {
      type.visitField(
          0,
          fieldOf(region, variable),
          caller.scope().typeOf(variable).getDescriptor(),
          null,
          null);
      out.visitVarInsn(Opcodes.ALOAD, 0);
      caller.loadWhole(variable);
      accessField(Opcodes.PUTFIELD, region, variable, caller);
    }
    out.visitVarInsn(Opcodes.ALOAD, 0);
    out.visitLdcInsn(region.number());
    out.visitFieldInsn(Opcodes.PUTFIELD, NAME, REGION, "I");
    new ArgumentWriter(caller).loadReference(Slots.WORKER_POOL, WORKER_POOL);
    out.visitVarInsn(Opcodes.ALOAD, 0);
    caller.write(
        new Expr.Binary(
            Operator.MAX, TripCount.of(loop), new Expr.IntegerLiteral(0, Type.LONG), Type.LONG),
        Type.INT);
    out.visitMethodInsn(
        Opcodes.INVOKEINTERFACE, WORKER_POOL, "accept", "(Ljava/lang/Object;I)V", true);
    releaseArrays(region, caller);
  }

  /** The routine must not keep the program's arrays alive. */
  private void releaseArrays(Region region, ExprWriter caller) {
    for (Variable variable : region.captured()) {
      if (variable.rank() > 0) {
        caller.out().visitVarInsn(Opcodes.ALOAD, 0);
        caller.out().visitInsn(Opcodes.ACONST_NULL);
        accessField(Opcodes.PUTFIELD, region, variable, caller);
      }
    }
  }

  private static Expr iteration(Node.Loop loop, Variable number) {
    return new Expr.Binary(
        Operator.ADD,
        loop.first(),
        new Expr.Binary(Operator.MULTIPLY, Expr.Access.of(number), loop.step(), Type.INT),
        Type.INT);
  }

  private String fieldOf(Region region, Variable variable) {
    return "captured" + region.number() + "_" + region.captured().indexOf(variable);
  }

  private void accessField(int opcode, Region region, Variable variable, ExprWriter values) {
    values
        .out()
        .visitFieldInsn(
            opcode,
            NAME,
            fieldOf(region, variable),
            values.scope().typeOf(variable).getDescriptor());
  }

  /** {@code applyAsLong(range, worker)} runs some iterations of the present region. */
  private void writeDispatch() {
    ExprWriter values = begin(Opcodes.ACC_PUBLIC, "applyAsLong", "(JJ)J", 1);
    MethodVisitor out = values.out();
    Variable range = temporary(Type.LONG);
    Variable worker = temporary(Type.LONG);
    List.of(range, worker).forEach(values.scope()::slotOf);
    values.write(
        new Expr.Binary(
            Operator.SHIFT_RIGHT,
            Expr.Access.of(range),
            new Expr.IntegerLiteral(Integer.SIZE, Type.INT),
            Type.LONG),
        Type.INT);
    values.storeWhole(from);
    values.write(Expr.Access.of(range), Type.INT);
    values.storeWhole(to);
    values.write(Expr.Access.of(worker), Type.INT);
    values.storeWhole(WORKER);
    for (Region region : regions) {
      Label next = new Label();
      out.visitVarInsn(Opcodes.ALOAD, 0);
      out.visitFieldInsn(Opcodes.GETFIELD, NAME, REGION, "I");
      out.visitLdcInsn(region.number());
      out.visitJumpInsn(Opcodes.IF_ICMPNE, next);
      for (Variable variable : region.captured()) {
        out.visitVarInsn(Opcodes.ALOAD, 0);
        accessField(Opcodes.GETFIELD, region, variable, values);
        values.storeWhole(variable);
      }
      call(region.share(), values, BodyWriter.Role.SHARE);
      out.visitLabel(next);
    }
    out.visitInsn(Opcodes.LCONST_0);
    finish(out, Opcodes.LRETURN);
  }
}
