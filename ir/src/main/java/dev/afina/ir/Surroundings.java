package dev.afina.ir;

import java.util.Set;

/**
 * What the language and the enclosing code allow in place of a nest.
 *
 * @param takenNames in lower case, the names that a new variable must not have
 * @param threadsAllowed false in a pure procedure, or inside the author's own parallel region
 * @param shortCircuits whether "and" leaves its second operand alone when the first is false
 * @param retestsBounds whether a loop computes its limit and its step anew in each iteration, and
 *     lets its body assign its counter
 */
public record Surroundings(
    Set<String> takenNames, boolean threadsAllowed, boolean shortCircuits, boolean retestsBounds) {
  public Surroundings {
    takenNames = Set.copyOf(takenNames);
  }
}
