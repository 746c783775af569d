package dev.afina.refactor;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.DependenceEdge;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.refactor.JamSegment.Guarded;
import dev.afina.refactor.JamSegment.Jammed;
import dev.afina.refactor.JamSegment.Run;
import dev.afina.transform.bounds.LoopRange;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the dependences that unroll-and-jam would reverse. */
record JamLegality(Jammed root, Map<Jammed, Set<Variable>> temporaries) {

  /** When the later instance of {@code pair} may come to run before the earlier. */
  Term reversed(DependenceEdge pair) {
    return inLoop(root, pair, 0, 0, Operation.FALSE);
  }

  /**
   * The same, for two instances within one run of {@code jammed}.
   *
   * @param level where the paths lead to it
   * @param depth how many loops are around it
   * @param apart whether the instances are in different copies already
   */
  private Term inLoop(Jammed jammed, DependenceEdge pair, int level, int depth, Term apart) {
    Term distance = pair.distance(depth);
    Term overtakes =
        Directives.claimIndependence(jammed.loop())
            ? pair.together(depth).negate()
            : pair.backwards(depth);
    // An iteration's temporaries are its own, in each copy.
    boolean passesOn = !temporaries.getOrDefault(jammed, Set.of()).contains(pair.variable());
    Term sameIteration =
        pair.together(depth).and(among(jammed.inner(), pair, level + 1, depth + 1, apart));
    if (!passesOn) {
      return apart.equals(Operation.FALSE) ? sameIteration : Operation.FALSE;
    }
    Term reversed = apart.and(overtakes).or(sameIteration);
    if (jammed.factor() == 1) {
      return reversed;
    }
    Term sameGroup =
        new LoopRange(jammed.loop()).literalStep().isPresent()
            ? distance.below(Affine.of(jammed.factor()))
            : Operation.TRUE;
    return reversed.or(
        Affine.ZERO
            .below(distance)
            .and(sameGroup)
            .and(among(jammed.inner(), pair, level + 1, depth + 1, Operation.TRUE)));
  }

  private Term among(
      List<JamSegment> segments, DependenceEdge pair, int level, int depth, Term apart) {
    JamSegment first = holding(segments, pair.earlier().get(level));
    JamSegment second = holding(segments, pair.later().get(level));
    if (first.start() != second.start()) {
      return second.start() < first.start() ? apart : Operation.FALSE;
    }
    if (first instanceof Run || pair.earlier().size() == level + 1) {
      return Operation.FALSE;
    }
    // The headers of all copies are evaluated before any of their bodies.
    if (pair.later().size() == level + 1) {
      return apart;
    }
    return switch (first) {
      case Jammed jammed -> inLoop(jammed, pair, level, depth, apart);
      case Guarded guarded when inOtherBranches(guarded, pair, level + 1) -> Operation.FALSE;
      default -> among(first.inner(), pair, level + 1, depth, apart);
    };
  }

  private static boolean inOtherBranches(Guarded guarded, DependenceEdge pair, int level) {
    int split = guarded.guard().whenTrue().size();
    return (pair.earlier().get(level) < split) != (pair.later().get(level) < split);
  }

  private static JamSegment holding(List<JamSegment> segments, int position) {
    return segments.reversed().stream()
        .filter(segment -> segment.start() <= position)
        .findFirst()
        .orElseThrow();
  }
}
