package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Term;
import java.util.Optional;

/**
 * An {@code if} construct as it was spelled before there was one.
 *
 * <pre>
 *     if (condition) go to 10
 *     ...       from, and up to but without to
 *     go to 20  to; without it, to, target and join are one step
 * 10  ...       target
 * 20  ...       join
 * </pre>
 */
public record Skip(Term condition, int from, int to, int target, int join) {

  /**
   * The one that starts at {@code position}, inside a loop, and joins no later than {@code limit}.
   */
  public static Optional<Skip> at(int position, int limit, Structure structure) {
    if (!(structure.syntax(position) instanceof Action.Guarded(Term condition, Action.GoTo _))
        || structure.jumpsToEndOfIteration(position)) {
      return Optional.empty();
    }
    return forwardTarget(position, limit, structure)
        .filter(target -> target > position + 1)
        .map(target -> {
          int before = target - 1;
          Optional<Integer> join =
              structure.syntax(before) instanceof Action.GoTo
                  ? forwardTarget(before, limit, structure)
                  : Optional.empty();
          return new Skip(
              condition,
              position + 1,
              join.isPresent() ? before : target,
              target,
              join.orElse(target));
        });
  }

  private static Optional<Integer> forwardTarget(int jump, int limit, Structure structure) {
    return structure.jumpTargets(jump).stream()
        .filter(target -> jump < target && target <= limit)
        .filter(target ->
            structure.around(target).findFirst().equals(structure.around(jump).findFirst()))
        .findFirst();
  }
}
