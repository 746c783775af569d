package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Replacement;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopMerger;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Merges a loop with the next one. Loops of equal length run in step, whatever their counters; of
 * others, the range that both cover is merged, and the ends keep loops of their own.
 */
public record Fuse() implements NestRefactoring {
  @Override
  public String name() {
    return "fuse";
  }

  @Override
  public String title() {
    return "Fuse with the next loop";
  }

  @Override
  public boolean takesNextLoop() {
    return true;
  }

  @Override
  public Nest prepare(Nest nest) {
    return Jumps.withoutOwnContinues(nest);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop first = analysis.root();
    Loop second = analysis.nest().loops().getLast();
    analysis.requireModellable();
    for (Loop loop : List.of(first, second)) {
      Directives.requireNone(loop);
      analysis.requireRegular(loop, List.of());
    }
    if (!LinearExpr.difference(first.step(), second.step()).equals(OptionalLong.of(0))) {
      throw MissedReason.UNLIKE_LOOPS.at(first.origin(), "steps");
    }
    if (!first.execution().equals(second.execution())) {
      throw MissedReason.UNLIKE_LOOPS.at(first.origin(), "directives");
    }
    OptionalLong offset = offset(new LoopRange(first), new LoopRange(second));
    boolean overlay =
        LoopMerger.suits(first)
            && LoopMerger.suits(second)
            && first.counter().type().sameValuesAs(second.counter().type());
    if (offset.isEmpty() && !overlay) {
      throw MissedReason.UNLIKE_LOOPS.at(first.origin(), "bounds");
    }
    try {
      return fuse(first, second, offset, analysis);
    } catch (Refusal inStep) {
      if (offset.orElse(0) == 0 || !overlay) {
        throw inStep;
      }
      return fuse(first, second, OptionalLong.empty(), analysis);
    }
  }

  /** How far the second counter is ahead of the first, if both loops have the same length. */
  private static OptionalLong offset(LoopRange first, LoopRange second) {
    OptionalLong offset = LinearExpr.difference(second.first(), first.first());
    boolean alike =
        first.type().sameValuesAs(second.type()) && first.direction() == second.direction();
    boolean identical =
        first.isStrict() == second.isStrict()
            && Rewrite.plain(first.to()).equals(Rewrite.plain(second.to()))
            && offset.equals(OptionalLong.of(0));
    boolean shifted =
        !first.to().type().isUnsigned()
            && !second.to().type().isUnsigned()
            && !first.type().isUnsigned()
            && LinearExpr.difference(reach(second), reach(first)).equals(offset);
    return alike && (identical || shifted) ? offset : OptionalLong.empty();
  }

  private static Expr reach(LoopRange range) {
    return range.isStrict() ? IntegerExprs.plus(range.to(), -range.direction()) : range.to();
  }

  private static Replacement fuse(Loop first, Loop second, OptionalLong offset, Analysis analysis) {
    prove(first, second, offset, analysis);
    // The first counter serves both, unless the second loop has another use for its name.
    boolean taken =
        !first.counter().equals(second.counter())
            && Uses.variables(List.of(second)).stream()
                .anyMatch(other ->
                    !other.equals(second.counter())
                        && other.name().equalsIgnoreCase(first.counter().name()));
    Variable counter =
        taken
            ? analysis
                .names()
                .variable(first.counter(), "fused", first.counter().type(), Shape.SCALAR)
            : first.counter();
    Loop left = recounted(first, counter, 0);
    Loop right = recounted(second, counter, offset.orElse(0));
    List<Node> both = Build.joined(apart(left.body(), right.body()), right.body());
    List<Node> fused =
        offset.isPresent()
            ? List.of(left.withBody(both))
            : LoopMerger.merge(
                alikeBounded(left, right),
                shared -> List.of(shared.withBody(both)),
                analysis.names());

    boolean same = first.counter().equals(second.counter());
    List<Node> nodes = new ArrayList<>(taken ? exitValue(first, analysis) : List.of());
    nodes.addAll(fused);
    nodes.addAll(taken || same || offset.isPresent() ? List.of() : exitValue(first, analysis));
    nodes.addAll(
        same && offset.equals(OptionalLong.of(0)) ? List.of() : exitValue(second, analysis));
    return new Replacement(
        "fused the loops on %s and %s".formatted(first.counter().name(), second.counter().name()),
        nodes);
  }

  private static void prove(Loop first, Loop second, OptionalLong offset, Analysis analysis) {
    List<List<Node>> bodies = List.of(first.body(), second.body());
    Temporaries temporaries = new Temporaries(analysis);
    Set<Variable> exempt =
        offset.isPresent() ? temporaries.lastPrivatizable(bodies) : temporaries.deadAfter(bodies);
    exempt.addAll(List.of(first.counter(), second.counter()));
    int direction = new LoopRange(first).direction();
    analysis.prove(
        "fusing the loops",
        exempt,
        pair -> {
          if (pair.earlier().getFirst().equals(pair.later().getFirst())) {
            return Operation.FALSE;
          }
          Term lag = pair.counterDistance(0).plus(-offset.orElse(0));
          return direction == 0 || Directives.claimIndependence(first)
              ? lag.equalTo(Affine.ZERO).negate()
              : lag.times(direction).below(Affine.ZERO);
        });
  }

  private static Loop recounted(Loop loop, Variable counter, long offset) {
    List<Node> body =
        BodyCopy.SAME
            .with(loop.counter(), IntegerExprs.plus(Access.of(counter), offset))
            .of(loop.body());
    return loop.withCounter(counter).withBody(body);
  }

  /** {@code body}, in a block if {@code next} would see one of its declarations by mistake. */
  private static List<Node> apart(List<Node> body, List<Node> next) {
    return shadows(body, next) || shadows(next, body)
        ? List.of(new Block(body, Origin.GENERATED))
        : body;
  }

  private static boolean shadows(List<Node> body, List<Node> other) {
    return body.stream()
        .anyMatch(node -> node instanceof Declare it && Uses.hasNameClash(it.variable(), other));
  }

  private static List<Loop> alikeBounded(Loop left, Loop right) {
    if (left.bound() == right.bound()) {
      return List.of(left, right);
    }
    return Stream.of(left, right)
        .map(LoopRange::new)
        .map(range ->
            range
                .loop()
                .withRange(
                    range.first(),
                    range.direction() > 0 ? Bound.BELOW : Bound.ABOVE,
                    IntegerExprs.plus(range.to(), range.isStrict() ? 0 : range.direction()),
                    range.loop().step()))
        .toList();
  }

  private static List<Node> exitValue(Loop loop, Analysis analysis) {
    return analysis.isLive(loop.counter()) ? new LoopRange(loop).leaveExitValue() : List.of();
  }
}
