package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.parse.Action;
import java.util.List;
import java.util.stream.Stream;

/**
 * A transfer of control from a step to somewhere other than the next step.
 *
 * @param target the step with the label, or the last step of the construct; for a return, a
 *     position past the unit's last step
 */
public record Jump(Kind kind, int target) {
  /** The statements that jump. */
  public enum Kind {
    TO_LABEL,
    CYCLE,
    EXIT,
    RETURN
  }

  /** The jumps of the step at {@code position}. */
  public static List<Jump> from(int position, Structure structure) {
    Stream<Jump> unlabelled =
        switch (structure.unguarded(position)) {
          case Action.Cycle(String name) ->
              Stream.of(new Jump(Kind.CYCLE, structure.endOfNamed(position, name)));
          case Action.Exit(String name) ->
              Stream.of(new Jump(Kind.EXIT, structure.endOfNamed(position, name)));
          case Action.Other other when other.keyword().equals("return") ->
              Stream.of(new Jump(Kind.RETURN, structure.size()));
          default -> Stream.empty();
        };
    return Stream.concat(
            unlabelled,
            structure.jumpTargets(position).stream().map(label -> new Jump(Kind.TO_LABEL, label)))
        .toList();
  }
}
