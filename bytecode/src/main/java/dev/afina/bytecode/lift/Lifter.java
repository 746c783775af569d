package dev.afina.bytecode.lift;

import dev.afina.bytecode.exchange.Message;
import dev.afina.bytecode.exchange.Slots;
import dev.afina.bytecode.loops.Code;
import dev.afina.bytecode.loops.CountedLoop;
import dev.afina.ir.MissedReason;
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

  private final Members members;
  private final Inputs inputs;
  private int steps;

  private Lifter(Members members, Inputs inputs) {
    this.members = members;
    this.inputs = inputs;
  }

  /**
   * The loop that the agent asks about.
   *
   * @param classFiles of other classes, by their internal names
   * @throws dev.afina.ir.Refusal if it is no nest
   */
  public static Lifted lift(
      Message.Request request, Function<String, Optional<byte[]>> classFiles) {
    ClassNode type = Members.parse(request.classFile());
    Code code = new Code(type.methods.get(request.method()));
    CountedLoop loop =
        CountedLoop.endingAt(code, code.jumpsBack().get(request.loop())).orElseThrow();
    List<CountedLoop.Local> locals = loop.locals();
    Inputs inputs = new Inputs(Slots.COUNTER + locals.size());
    Block outside = new Block(inputs, Map.of());
    Set<Variable> results = new HashSet<>();
    for (int place = 0; place < locals.size(); place++) {
      CountedLoop.Local local = locals.get(place);
      String name = place == 0 ? "from" : code.nameOf(local.slot(), loop.header());
      String descriptor =
          local.load() == Opcodes.ALOAD
              ? request.classes().get(place)
              : String.valueOf(LOADS.charAt(local.load() - Opcodes.ILOAD));
      outside.locals().put(local.slot(), inputs.valueIn(Slots.COUNTER + place, name, descriptor));
      if (place > 0 && local.written() && local.load() != Opcodes.ALOAD) {
        results.add(inputs.variable(Slots.COUNTER + place, name, descriptor));
      }
    }
    Lifter lifter = new Lifter(new Members(type, classFiles), inputs);
    Walker walker =
        new Walker(lifter, code, Objects.requireNonNullElse(type.sourceFile, type.name), 0);
    return new Lifted(
        walker.loop(outside, loop, outside.retract(loop.counter()).orElseThrow()), results, inputs);
  }

  Members members() {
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
}
