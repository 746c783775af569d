package dev.afina.speculate.model;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Inputs.Binding;
import dev.afina.bytecode.lift.Lifter;
import dev.afina.bytecode.lift.VariableUses;
import dev.afina.bytecode.lower.RoutineWriter;
import dev.afina.bytecode.lower.TripCount;
import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Set;

/** A lifted loop, limited to the iterations from its current one to a bound that the agent sets. */
public final class Chunk {
  private final Lifter.Result lifted;
  private final Node.Loop whole;
  private final Node.Loop root;
  private final Set<Variable> changing;
  private final Set<Variable> assigned;
  private final Variable outputs;

  /**
   * Replaces the loop's limit with the agent's bound.
   *
   * @throws dev.afina.ir.Refusal if its iterations cannot be counted beforehand
   */
  public Chunk(Lifter.Result lifted) {
    this.lifted = lifted;
    whole = IndexExpressions.inlined(lifted.root());
    changing = Uses.changed(List.of(whole));
    assigned = VariableUses.assigned(List.of(whole));
    if (!hasConstantStep(whole) || !isInvariant(whole.limit())) {
      throw MissedReason.NO_CHUNKS.at(whole.origin());
    }
    Expr until = Expr.Access.of(lifted.inputs().variable(Slots.UNTIL, "until", "I"));
    root =
        whole.withRange(
            whole.first(),
            ascends(whole) ? Node.Bound.BELOW : Node.Bound.ABOVE,
            until,
            whole.step());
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
        (int) ((Expr.IntegerLiteral) root.step()).value(),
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

  Set<Variable> results() {
    return lifted.results();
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
