package dev.afina.schedule.model;

import dev.afina.nest.Expr.Access;
import dev.afina.nest.Origin;
import dev.afina.nest.Variable;
import dev.afina.schedule.term.Term;

/**
 * An access in the nest's text.
 *
 * @param conditions how many conditions within its statement must hold for it to happen
 */
public record Occurrence(Access access, boolean write, int conditions, Place place, Origin origin) {

  Occurrence where(Term condition) {
    return new Occurrence(access, write, conditions, place.where(condition), origin);
  }

  public boolean conditional() {
    return conditions > 0;
  }

  public Variable variable() {
    return access.variable();
  }
}
