package dev.afina.refactor;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Variable;
import dev.afina.refactor.JamSegment.Jammed;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Unrolls an outer loop, and merges the copies of the loops inside it, so that they share what they
 * load (Callahan, Cocke and Kennedy, 1988).
 *
 * <pre>
 * do j = 1, n
 *   do i = 1, m
 *     y(i) = y(i) + a(i, j)
 * </pre>
 *
 * becomes, by 2 and with a loop for the remainder after it,
 *
 * <pre>
 * do j = 1, n - mod(n, 2), 2
 *   do i = 1, m
 *     y(i) = y(i) + a(i, j)
 *     y(i) = y(i) + a(i, j + 1)
 * </pre>
 *
 * @param factors for the loop, then for the loops inside it in turn
 */
public record UnrollAndJam(List<Integer> factors) implements NestRefactoring {
  public UnrollAndJam {
    factors = List.copyOf(factors);
    if (factors.stream().anyMatch(factor -> factor < 1)
        || factors.stream().allMatch(factor -> factor == 1)) {
      throw new IllegalArgumentException("factors are positive, and one is at least 2");
    }
  }

  @Override
  public String name() {
    return "unroll-and-jam";
  }

  @Override
  public String title() {
    return "Unroll-and-jam by "
        + factors.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }

  @Override
  public Nest prepare(Nest nest) {
    return Jumps.withoutAnyContinues(nest);
  }

  @Override
  public Nest removeScalarDependences(Analysis analysis) {
    return ScalarDependences.steppedFirst(analysis);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop loop = analysis.root();
    analysis.requireModellable();
    analysis.requireRegular(loop, List.of());
    BodyCopy.requireFewEnough(
        factors.stream()
            .mapToLong(factor -> factor)
            .reduce(1, (a, b) -> Math.min(a * b, Integer.MAX_VALUE)),
        loop);
    Jammed root = new JamPlanner(analysis).of(factors);
    int depth = depth(root);
    if (depth < 2) {
      throw MissedReason.NOTHING_TO_JAM.at(loop.origin(), loop.counter().name());
    }
    List<Jammed> unrolled = jammed(root).filter(jammed -> jammed.factor() > 1).toList();
    if (depth < factors.size() || unrolled.isEmpty()) {
      throw MissedReason.TOO_MANY_FACTORS.at(loop.origin(), factors.size(), depth);
    }
    jammed(root).map(Jammed::loop).forEach(UnrollAndJam::requireAnIteration);
    String how =
        unrolled.stream()
            .map(jammed -> jammed.loop().counter().name() + " by " + jammed.factor())
            .distinct()
            .collect(Collectors.joining(" and "));
    Map<Jammed, Set<Variable>> temporaries =
        jammed(root)
            .distinct()
            .collect(
                Collectors.toMap(jammed -> jammed, jammed -> temporaries(jammed, root, analysis)));
    temporaries.values().forEach(renamed -> Directives.requireClausesHold(loop, renamed));
    analysis.prove(
        "unrolling and jamming " + how, Set.of(), new JamLegality(root, temporaries)::reversed);
    return new Replacement(
        "unrolled and jammed " + how,
        new JamWriter(analysis, temporaries).loop(root, loop, List.of(BodyCopy.SAME)));
  }

  /** Shifted copies of a loop that never runs look to gcc as if they wrapped around. */
  private static void requireAnIteration(Loop loop) {
    if (new LoopRange(loop).constantCount().equals(OptionalLong.of(0))) {
      throw MissedReason.NO_ITERATION.at(loop.origin());
    }
  }

  private static Stream<Jammed> jammed(Jammed root) {
    return root.walk().filter(Jammed.class::isInstance).map(Jammed.class::cast);
  }

  private static int depth(JamSegment segment) {
    return (segment instanceof Jammed ? 1 : 0)
        + segment.inner().stream().mapToInt(UnrollAndJam::depth).max().orElse(0);
  }

  /** The temporaries that are private to one iteration of {@code jammed}, if it is unrolled. */
  private static Set<Variable> temporaries(Jammed jammed, Jammed root, Analysis analysis) {
    if (jammed.factor() == 1) {
      return Set.of();
    }
    List<Node> body = jammed.loop().body();
    Set<Variable> found = new Temporaries(analysis).lastPrivatizable(List.of(body));
    if (!jammed.equals(root)) {
      List<Node> rest = Rewrite.without(jammed.loop(), List.of(root.loop()));
      found.removeIf(variable ->
          analysis.isLive(variable)
              || (Uses.mentions(rest, variable) && !Flow.isOnlyACounter(rest, variable)));
    }
    return found;
  }
}
