package dev.afina.bytecode.lift;

import dev.afina.bytecode.loops.CountedLoop;
import dev.afina.bytecode.loops.MethodCode;
import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Lifts one loop of a class. */
public final class Lifter {
  /** Branches are lifted once for each path to them, so the work must be limited. */
  private static final int MOST_STEPS = 5000;

  private static final String LOADS = "IJFD";

  private final MemberResolver members;
  private final Inputs inputs;
  private int steps;

  private Lifter(MemberResolver members, Inputs inputs) {
    this.members = members;
    this.inputs = inputs;
  }

  /**
   * Lifts the loop that the agent asks about.
   *
   * @param classFiles of other classes, by their internal names
   * @throws dev.afina.ir.Refusal if it is no nest
   */
  public static Result lift(
      Message.Request request, Function<String, Optional<byte[]>> classFiles) {
    ClassNode type = MemberResolver.parse(request.classFile());
    MethodCode code = new MethodCode(type.methods.get(request.method()));
    CountedLoop loop =
        CountedLoop.endingAt(code, code.jumpsBack().get(request.loop())).orElseThrow();
    List<CountedLoop.Local> locals = loop.locals();
    Inputs inputs = new Inputs(Slots.COUNTER + locals.size());
    BlockState outside = new BlockState(inputs, Map.of());
    Set<Variable> results = new HashSet<>();
    for (int position = 0; position < locals.size(); position++) {
      CountedLoop.Local local = locals.get(position);
      String name = position == 0 ? "from" : code.nameOf(local.slot(), loop.header());
      String descriptor =
          local.load() == Opcodes.ALOAD
              ? request.classes().get(position)
              : String.valueOf(LOADS.charAt(local.load() - Opcodes.ILOAD));
      outside
          .locals()
          .put(local.slot(), inputs.valueIn(Slots.COUNTER + position, name, descriptor));
      if (position > 0 && local.written() && local.load() != Opcodes.ALOAD) {
        results.add(inputs.variable(Slots.COUNTER + position, name, descriptor));
      }
    }
    Lifter lifter = new Lifter(new MemberResolver(type, classFiles), inputs);
    ControlFlowLifter controlFlow =
        new ControlFlowLifter(
            lifter, code, Objects.requireNonNullElse(type.sourceFile, type.name), 0);
    return new Result(
        controlFlow.loop(outside, loop, outside.retract(loop.counter()).orElseThrow()),
        results,
        inputs);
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
   * @param root the loop, which starts at the counter's current value
   * @param results the locals that it assigns, and that later code reads
   */
  public record Result(Node.Loop root, Set<Variable> results, Inputs inputs) {}
}
