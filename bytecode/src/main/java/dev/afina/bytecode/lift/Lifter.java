package dev.afina.bytecode.lift;

import dev.afina.bytecode.loops.CountedLoop;
import dev.afina.bytecode.loops.MethodCode;
import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Lifts one loop of a class. */
public final class Lifter {
  /** Branches are lifted once for each path to them, so the work must be limited. */
  private static final int MOST_STEPS = 5000;

  private static final String LOADS = "IJFD";

  private final MemberResolver members;
  private final Inputs inputs;
  private final RunningProgram program;

  /** What {@link #classOf} has answered, by slot. */
  private final Map<Integer, String> classes = new HashMap<>();

  private int steps;

  private Lifter(RunningProgram program, MemberResolver members, Inputs inputs) {
    this.program = program;
    this.members = members;
    this.inputs = inputs;
  }

  /**
   * Lifts the loop that the agent asks about.
   *
   * @throws dev.afina.ir.Refusal if it is no nest
   */
  public static Result lift(Message.Request request, RunningProgram program) {
    ClassNode type = MemberResolver.parse(request.classFile());
    MethodCode code = new MethodCode(type.methods.get(request.method()));
    CountedLoop loop = CountedLoop.at(code, code.headers().get(request.loop())).orElseThrow();
    List<CountedLoop.Local> locals = loop.locals();
    Inputs inputs = new Inputs(Slots.COUNTER + locals.size());
    Lifter lifter = new Lifter(program, new MemberResolver(type, program), inputs);
    BlockState outside = new BlockState(inputs, Map.of());
    Set<Variable> results = new HashSet<>();
    for (int position = 0; position < locals.size(); position++) {
      CountedLoop.Local local = locals.get(position);
      String name = position == 0 ? "from" : code.nameOf(local.slot(), loop.header());
      String descriptor =
          local.load() == Opcodes.ALOAD
              ? request.classes().get(position)
              : String.valueOf(LOADS.charAt(local.load() - Opcodes.ILOAD));
      lifter.classes.put(Slots.COUNTER + position, descriptor);
      outside
          .locals()
          .put(local.slot(), inputs.valueIn(Slots.COUNTER + position, name, descriptor));
      if (position > 0 && local.written() && local.load() != Opcodes.ALOAD) {
        results.add(inputs.variable(Slots.COUNTER + position, name, descriptor));
      }
    }
    Node.Loop root =
        new ControlFlowLifter(
                lifter,
                code,
                Objects.requireNonNullElse(type.sourceFile, type.name),
                0,
                Optional.empty())
            .root(outside, loop);
    results.addAll(inputs.updatedFields(root.origin()));
    return new Result(root, results, inputs);
  }

  /**
   * The descriptor of the object that an input holds now, or nothing for null. It is a guess, which
   * the caller must guard.
   */
  String classOf(Value.Reference input) {
    return classes.computeIfAbsent(
        input.slot(), slot -> program.classIn(slot, inputs.fieldLoads()));
  }

  MemberResolver members() {
    return members;
  }

  Inputs inputs() {
    return inputs;
  }

  void spendStep(Origin origin) {
    if (++steps > MOST_STEPS || !inputs.fit()) {
      throw MissedReason.TOO_LARGE_IN_BYTECODE.at(origin);
    }
  }

  /**
   * A loop of a running program, from its present iteration on. An {@code Observe} in it marks a
   * value that must be computable, since the original would throw if it were not.
   *
   * @param root the loop, which starts at the counter's current value or is {@link
   *     Operators#UNCOUNTED}
   * @param results the fields that it assigns, and the locals that it assigns and later code reads
   */
  public record Result(Node.Loop root, Set<Variable> results, Inputs inputs) {}
}
