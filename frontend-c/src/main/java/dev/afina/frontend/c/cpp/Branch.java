package dev.afina.frontend.c.cpp;

import java.util.List;
import java.util.stream.Stream;

/**
 * One branch of an {@code #if}: the text from one of its directives to the next.
 *
 * @param conditions all that must be true for a build to compile it, outermost first
 * @param start the position of its directive among the {@link UnitTokens}
 */
public record Branch(List<Condition> conditions, int start, boolean isActive) {
  /** Code outside all conditionals, include guards apart. */
  static final Branch ALWAYS = new Branch(List.of(), -1, true);

  /** The nested branch that is compiled when all of {@code own} hold. */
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
