package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.Regions;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.VariableNaming;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import dev.afina.transform.program.LiveSections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Fuses statements along their parallel axes, runs one of those in vector lanes, and keeps the
 * others outermost. Where the statements have no such axis, it does so with the loops inside.
 */
public final class LaneVectorizer {
  private static final int FIRST_ID = -3_000_000;

  /** Lanes do not pay for fewer iterations. */
  private static final int FEWEST_ITERATIONS = 4;

  /**
   * Code that equals the nest wherever the {@code requirements} hold.
   *
   * @param changes what was done, as short phrases
   */
  public record Result(List<Node> body, List<Expr> requirements, List<String> changes) {}

  /**
   * What lanes could do for a nest.
   *
   * @param axes how many parallel axes the nest has as a whole
   * @param isContiguous whether the lanes would be neighbours in most arrays
   * @param branches whether conditions differ between lanes
   * @param sinks whether the lanes would run below other loops, or fuse some
   */
  public record Prospect(int axes, boolean isContiguous, boolean branches, boolean sinks) {}

  private NestFacts facts;
  private final LaneChoices choices;
  private final FreshVariables fresh = new FreshVariables(FIRST_ID);
  private final List<Expr> requirements = new ArrayList<>();
  private final Set<String> changes = new LinkedHashSet<>();
  private boolean dropsGlobalStores;

  private LaneVectorizer(NestFacts facts, LaneChoices choices) {
    this.facts = facts;
    this.choices = choices;
  }

  /**
   * For a nest that has been through {@link PartialEvaluation}. Empty if no loop can fill lanes, or
   * if it was to drop stores and finds none.
   *
   * @param names for the variables that the code declares
   */
  public static Optional<Result> apply(Nest nest, LaneChoices choices, NameGenerator names) {
    LaneVectorizer vectorizer = new LaneVectorizer(NestFacts.of(nest), choices);
    vectorizer.requirements.addAll(choices.live().conditions());
    List<Node> body =
        choices.rows() == 0
            ? vectorizer.list(Regions.statementsOf(nest), nest.liveAfter(), true)
            : vectorizer.byRows();
    return vectorizer.changes.isEmpty()
            || vectorizer.dropsGlobalStores == choices.live().equals(LiveSections.UNKNOWN)
            || vectorizer.requirements.stream().anyMatch(Requirements::fails)
        ? Optional.empty()
        : Optional.of(
            new Result(
                new VariableNaming(names).apply(body),
                Requirements.strongest(vectorizer.requirements),
                List.copyOf(vectorizer.changes)));
  }

  /** How many axes of the whole nest could fill lanes. */
  public static int axesOf(Nest nest) {
    return usable(Regions.statementsOf(nest), nest.liveAfter(), NestFacts.of(nest)).size();
  }

  /** Ordered statements are split off only from an innermost loop. */
  private static List<ParallelAxis> usable(List<Node> nodes, Set<Variable> live, NestFacts facts) {
    return ParallelAxis.of(nodes, live, facts).stream()
        .filter(axis -> axis.carried().isEmpty() || axis.loop().depth() == 1)
        .toList();
  }

  public static Prospect prospectOf(Nest nest) {
    List<ParallelAxis> axes =
        ParallelAxis.of(Regions.statementsOf(nest), nest.liveAfter(), NestFacts.of(nest));
    Set<Variable> changing = Uses.changed(nest.nodes());
    Set<Variable> counters = Uses.counters(nest.nodes());
    boolean branches =
        Uses.nodes(nest.nodes())
            .anyMatch(node ->
                node instanceof If guard
                    && !LaneSinking.isSelect(guard)
                    && Uses.accesses(guard.condition())
                        .anyMatch(read ->
                            !counters.contains(read.variable())
                                && Uses.mentionsAny(read, changing)));
    List<ParallelAxis> free = axes.stream().filter(axis -> axis.carried().isEmpty()).toList();
    return new Prospect(
        free.size(),
        free.isEmpty() || free.getFirst().meanStride() < 0.5,
        branches,
        !free.isEmpty()
            && (free.size() < nest.depth()
                || counters.size() > free.size()
                || !free.getFirst().workArrays().isEmpty()));
  }

  /** The fused stages, each with lanes of its own. */
  private List<Node> byRows() {
    Nest nest = facts.nest();
    ShiftedFusion fusion =
        ShiftedFusion.of(nest).orElseThrow(() -> MissedReason.NO_LANES.at(nest.origin()));
    Variable first = fresh.scalar("rows_first", fusion.counterType());
    // Each stage's bounds now change from one group of rows to the next.
    facts =
        NestFacts.of(
            nest.withLoops(
                Regions.asLoops(
                    fusion.write(first, choices.rows(), List::of),
                    fresh.scalar("once", Type.INT))));
    requirements.add(fusion.requirement());
    changes.add(
        "fused %d nests, %s at a time"
            .formatted(
                fusion.stageCount(), choices.rows() == 1 ? "a row" : choices.rows() + " rows"));
    List<Node> body =
        fusion.write(
            first,
            choices.rows(),
            stage ->
                list(
                    List.of(stage),
                    Flow.liveBefore(List.of(stage), stage, nest.liveAfter()),
                    false));
    List<String> folded = new ArrayList<>();
    for (Variable array : Uses.changed(nest.nodes())) {
      boolean isLocal = nest.surroundings().deadArrays().contains(array);
      Optional<ShiftedFusion.Folding> folding =
          isLocal || choices.live().of(array).filter(List::isEmpty).isPresent()
              ? fusion.folding(array, choices.rows())
              : Optional.empty();
      if (folding.isPresent()) {
        body = Rewrite.accesses(body, array::equals, folding.get().element());
        requirements.addAll(folding.get().requirements());
        folded.add(array.name());
        dropsGlobalStores |= !isLocal;
      }
    }
    if (!folded.isEmpty()) {
      changes.add("contracted " + String.join(", ", folded) + " to a few rows");
    }
    return body;
  }

  private List<Node> list(List<Node> nodes, Set<Variable> live, boolean isOutermost) {
    if (nodes.stream().allMatch(node -> node.depth() == 0)) {
      return nodes;
    }
    List<ParallelAxis> axes = usable(nodes, live, facts);
    Optional<List<Node>> fused =
        axes.isEmpty()
            ? Optional.empty()
            : fused(axes, axes.get(Math.min(choices.axis(), axes.size() - 1)), live, isOutermost);
    if (fused.isPresent()) {
      return fused.get();
    }
    List<Node> result = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      Set<Variable> later = Flow.liveAfter(nodes, at, live);
      result.addAll(
          switch (node) {
            case Loop loop when nodes.size() > 1 -> list(List.of(loop), later, isOutermost);
            case Loop loop ->
                List.of(
                    loop.withBody(
                        list(loop.body(), Flow.liveBefore(loop.body(), loop, later), false)));
            case If guard -> List.of(guard.mapBranches(branch -> list(branch, later, isOutermost)));
            default -> List.of(node);
          });
    }
    return result;
  }

  /** The loops of all {@code axes}, with {@code inner} innermost and in lanes. */
  private Optional<List<Node>> fused(
      List<ParallelAxis> axes, ParallelAxis inner, Set<Variable> live, boolean isOutermost) {
    for (ParallelAxis outer : axes.reversed()) {
      if (outer.sources().equals(inner.sources()) || !outer.carried().isEmpty()) {
        continue;
      }
      List<ParallelAxis> rest = ParallelAxis.of(outer.loop().body(), live, facts);
      Optional<List<Node>> body =
          rest.stream()
              .filter(axis -> axis.sources().equals(inner.sources()))
              .findFirst()
              .flatMap(same -> fused(rest, same, live, false));
      if (body.isPresent()) {
        take(outer);
        return Optional.of(
            List.of(
                outer
                    .loop()
                    .withBody(body.get())
                    .withExecution(executionOf(outer, live, isOutermost))));
      }
    }
    Optional<List<Node>> written = inStrips(inner, live, executionOf(inner, live, isOutermost));
    if (written.isPresent()) {
      take(inner);
      LoopRange range = new LoopRange(inner.loop());
      if (facts.hasFixedRange(inner.loop()) && !range.type().isUnsigned()) {
        requirements.add(
            IntegerExprs.test(
                Operator.GREATER_EQUAL,
                range.last(),
                IntegerExprs.plus(range.first(), FEWEST_ITERATIONS - 1)));
      }
    }
    return written;
  }

  private Optional<List<Node>> inStrips(
      ParallelAxis axis, Set<Variable> live, Execution execution) {
    EdgePeeling.Parts parts = EdgePeeling.of(axis.loop());
    StripMining middle =
        new StripMining(axis.narrowedTo(parts.middle()), live, facts, choices, fresh);
    List<Optional<List<Node>>> written = new ArrayList<>();
    List<Expr> needed = new ArrayList<>();
    Consumer<Loop> edge =
        loop -> {
          StripMining strips =
              new StripMining(axis.narrowedTo(loop), live, facts, choices.forEdges(), fresh);
          written.add(strips.writeWithoutVectors(Execution.IN_ORDER));
          needed.addAll(strips.requirements());
        };
    parts.before().ifPresent(edge);
    written.add(middle.write(execution));
    parts.after().ifPresent(edge);
    if (written.stream().anyMatch(Optional::isEmpty)) {
      return Optional.empty();
    }
    requirements.addAll(needed);
    requirements.addAll(middle.requirements());
    changes.addAll(middle.changes());
    dropsGlobalStores |= middle.dropsGlobalStores();
    return Optional.of(written.stream().flatMap(part -> part.orElseThrow().stream()).toList());
  }

  private void take(ParallelAxis axis) {
    requirements.addAll(axis.requirements());
    if (axis.sources().size() > 1) {
      changes.add(
          "fused %d loops on %s".formatted(axis.sources().size(), axis.loop().counter().name()));
    }
  }

  /** Threads would all hand their last values to the same variables. */
  private Execution executionOf(ParallelAxis axis, Set<Variable> live, boolean isOutermost) {
    List<Node> body = axis.loop().body();
    return isOutermost
            && choices.threads()
            && facts.nest().surroundings().threadsAllowed()
            && axis.carried().isEmpty()
            && Uses.declared(body).containsAll(axis.workArrays())
            && Collections.disjoint(Uses.changed(body), live)
        ? new Execution(Execution.Threads.STATIC, false, List.of())
        : Execution.IN_ORDER;
  }
}
