package dev.afina.speculate.model;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Inputs;
import dev.afina.bytecode.lift.Inputs.Binding;
import dev.afina.bytecode.lift.Lifter;
import dev.afina.bytecode.lift.Operators;
import dev.afina.bytecode.lift.VariableUses;
import dev.afina.bytecode.lower.RoutineWriter;
import dev.afina.bytecode.lower.TripCount;
import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.speculate.model.ScalarEvolution.Induction;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** A lifted loop, limited to the iterations from its current one to a bound that the agent sets. */
public final class Chunk {
  private final Lifter.Result lifted;
  private final Node.Loop whole;
  private final Node.Loop root;
  private final Set<Variable> changing;
  private final Set<Variable> assigned;
  private final Variable outputs;
  private final Set<Variable> results;
  private final int step;
  private final List<Node> epilogue = new ArrayList<>();

  /**
   * Replaces the loop's limit with the agent's bound.
   *
   * @throws dev.afina.ir.Refusal if its iterations cannot be counted beforehand
   */
  public Chunk(Lifter.Result lifted) {
    this.lifted = lifted;
    Inputs inputs = lifted.inputs();
    ScalarEvolution.Solved solved = ScalarEvolution.of(lifted.root(), inputs);
    results = new HashSet<>(lifted.results());
    results.removeAll(solved.inductions().keySet());
    whole =
        DeadIndices.removed(
            solved.loop().withBody(Build.joined(solved.premises(), solved.loop().body())), results);
    changing = Uses.changed(List.of(whole));
    assigned = VariableUses.assigned(List.of(whole));
    Variable counter = inputs.variable(Slots.COUNTER, "from", "I");
    Induction running = solved.inductions().get(counter);
    boolean uncounted = lifted.root().limit().equals(Operators.UNCOUNTED);
    if (!hasConstantStep(whole)
        || !isInvariant(whole.limit())
        || (uncounted && (running == null || LinearExpr.constant(running.step()).orElse(0) == 0))) {
      throw MissedReason.NO_CHUNKS.at(whole.origin());
    }
    Induction counting = running == null ? new Induction(whole.first(), whole.step()) : running;
    step = (int) LinearExpr.constant(counting.step()).orElseThrow();
    Expr until = Expr.Access.of(inputs.variable(Slots.UNTIL, "until", "I"));
    Expr distance =
        step > 0
            ? IntegerExprs.minus(until, counting.start())
            : IntegerExprs.minus(counting.start(), until);
    Expr trips =
        Math.abs(step) == 1
            ? distance
            : Exprs.inInts(Operator.DIVIDE, distance, Exprs.integer(Math.abs(step)));
    root =
        whole.withRange(
            whole.first(),
            ascends(whole) ? Node.Bound.BELOW : Node.Bound.ABOVE,
            uncounted ? trips : until,
            whole.step());
    solved
        .inductions()
        .forEach((variable, induction) -> {
          if (lifted.results().contains(variable)) {
            epilogue.add(Build.assign(variable, induction.after(trips)));
          }
        });
    outputs = lifted.inputs().variable(Slots.OUTPUTS, "notes", "[D");
  }

  static boolean ascends(Node.Loop loop) {
    return loop.bound() == Node.Bound.BELOW || loop.bound() == Node.Bound.UP_TO;
  }

  static boolean hasConstantStep(Node.Loop loop) {
    return loop.step() instanceof Expr.IntegerLiteral step
        && Long.signum(step.value()) == (ascends(loop) ? 1 : -1);
  }

  public Message.Study study(int site) {
    IndirectLoads indirectLoads = new IndirectLoads(this);
    return new Message.Study(
        site,
        step,
        lifted.inputs().fieldLoads(),
        routine(List.of(storeResult(TripCount.of(whole)))),
        routine(new WorkEstimator(this).code()),
        indirectLoads.isEmpty() ? new byte[0] : routine(indirectLoads.observation()));
  }

  public Origin origin() {
    return root.origin();
  }

  Node.Loop root() {
    return root;
  }

  /** The limit of the whole loop, and not of the chunk. */
  Expr limit() {
    return whole.limit();
  }

  /** Those that the {@link #epilogue} does not set. */
  Set<Variable> results() {
    return results;
  }

  /** Moves the induction variables on to the chunk's end. */
  List<Node> epilogue() {
    return epilogue;
  }

  boolean isInvariant(Expr expr) {
    return !Uses.mentionsAny(expr, changing);
  }

  /** Whether it depends only on counters and invariants, so that an inspection can compute it. */
  boolean isKnownBeforeChunk(Expr expr) {
    return !Uses.mentionsAny(expr, assigned);
  }

  Binding bindingOf(Variable input) {
    return requireNonNull(lifted.inputs().bindings().get(input));
  }

  Variable temporary(String name, Type type) {
    return lifted.inputs().temporary(name, type);
  }

  Variable buffer(String name, Type type, int rank) {
    return new Variable(
        temporary(name, type).id(),
        name,
        type,
        new Shape(rank, false, 0),
        Variable.Home.NEST,
        List.of(),
        OptionalLong.empty());
  }

  Expr output(Expr place) {
    return new Expr.Access(outputs, List.of(place));
  }

  Node storeResult(Expr value) {
    return Exprs.store(output(Exprs.integer(Slots.RESULT)), value);
  }

  byte[] routine(List<Node> body) {
    return RoutineWriter.write(body, lifted.inputs().bindings());
  }
}
