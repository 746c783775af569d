package dev.afina.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What the language and the enclosing code allow in place of a nest.
 *
 * @param takenNames in lower case, the names that a new variable must not have
 * @param threadsAllowed false in a pure procedure, or inside the author's own parallel region
 * @param shortCircuits whether "and" leaves its second operand alone when the first is false
 * @param retestsBounds whether a loop computes its limit and its step anew in each iteration, and
 *     lets its body assign its counter
 * @param premises what must hold for the nest to equal the source, such as that an argument has the
 *     shape that a callee gives it. Each is safe to evaluate where those before it hold.
 * @param deadArrays those in which no code outside the nest reads what it leaves
 */
public record Surroundings(
    Set<String> takenNames,
    boolean threadsAllowed,
    boolean shortCircuits,
    boolean retestsBounds,
    List<Expr> premises,
    Set<Variable> deadArrays) {
  public Surroundings(
      Set<String> takenNames,
      boolean threadsAllowed,
      boolean shortCircuits,
      boolean retestsBounds) {
    this(takenNames, threadsAllowed, shortCircuits, retestsBounds, List.of(), Set.of());
  }

  public Surroundings {
    premises = List.copyOf(premises);
    deadArrays = Set.copyOf(deadArrays);
    takenNames = Set.copyOf(takenNames);
  }

  /** With one more premise. */
  public Surroundings assuming(Expr premise) {
    List<Expr> all = new ArrayList<>(premises);
    all.add(premise);
    return new Surroundings(
        takenNames, threadsAllowed, shortCircuits, retestsBounds, all, deadArrays);
  }
}
