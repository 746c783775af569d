package dev.afina.polyhedral.model;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.List;

/**
 * Two instances that touch one element of a variable, in the order of the original.
 *
 * @param earlier the path to the first one's statement: see {@link DependenceGraph}
 */
public record DependenceEdge(Dependence dependence, List<Integer> earlier, List<Integer> later) {

  public Variable variable() {
    return dependence.variable();
  }

  /**
   * The dependence distance in the loop at {@code depth}, counted from 0. It is exact if the step
   * is a number, and else at least the number of iterations.
   */
  public Term distance(int depth) {
    return dependence.distance(statement -> statement.space().loops().get(depth).time());
  }

  /** How much larger the counter at {@code depth} is in the later instance. */
  public Term counterDistance(int depth) {
    return dependence.distance(statement -> statement.space().loops().get(depth).value());
  }

  public Term together(int depth) {
    return distance(depth).equalTo(Affine.ZERO);
  }

  public Term backwards(int depth) {
    return distance(depth).below(Affine.ZERO);
  }
}
