package dev.afina.frontend.c.cpp;

import java.util.List;
import java.util.stream.Stream;

/**
 * The text from one directive of a conditional to the next.
 *
 * @param conditions all that must be true for a build to compile it, outermost first
 * @param start the position of its directive among the {@link UnitTokens}
 */
public record Branch(List<Condition> conditions, int start, boolean isActive) {
  /** The text outside of all conditionals but include guards. */
  static final Branch ALWAYS = new Branch(List.of(), -1, true);

  /** The branch inside this one that {@code own} selects. */
  Branch inner(List<Condition> own, int position) {
    return new Branch(
        Stream.concat(conditions.stream(), own.stream()).toList(),
        position,
        isActive && own.stream().allMatch(Condition::holds));
  }

  /** Whether no build compiles it, as under {@code #if 0}. */
  public boolean isDead() {
    return conditions.stream()
        .filter(condition -> !condition.holds())
        .limit(1)
        .anyMatch(condition -> condition.names().isEmpty());
  }
}
