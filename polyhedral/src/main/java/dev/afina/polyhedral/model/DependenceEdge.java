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
   * How far on the later instance is in its loop at {@code depth}, counted from 0. It is at least
   * the number of iterations between them, and just that if the step is a number.
   */
  public Term distance(int depth) {
    return dependence.distance(statement -> statement.place().loops().get(depth).time());
  }

  /** How much larger the counter at {@code depth} is in the later instance. */
  public Term counterDistance(int depth) {
    return dependence.distance(statement -> statement.place().loops().get(depth).value());
  }

  public Term together(int depth) {
    return distance(depth).equalTo(Affine.ZERO);
  }

  public Term backwards(int depth) {
    return distance(depth).below(Affine.ZERO);
  }
}
