package dev.afina.polyhedral.model;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.term.Term;

/**
 * An access in the nest's text.
 *
 * @param conditions how many conditions within its statement must hold for it to happen
 */
public record Occurrence(
    Access access, boolean write, int conditions, IterationSpace space, Origin origin) {

  Occurrence where(Term condition) {
    return new Occurrence(access, write, conditions, space.where(condition), origin);
  }

  Occurrence with(Access newAccess, int moreConditions) {
    return new Occurrence(newAccess, write, conditions + moreConditions, space, origin);
  }

  public boolean conditional() {
    return conditions > 0;
  }

  public Variable variable() {
    return access.variable();
  }
}
