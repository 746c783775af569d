package dev.afina.schedule.model;

import dev.afina.nest.Expr.Access;
import dev.afina.nest.Origin;
import dev.afina.nest.Variable;

/**
 * An access in the nest's text.
 *
 * @param conditional whether an instance of its statement may leave it out
 */
public record Occurrence(
    Access access, boolean write, boolean conditional, Place place, Origin origin) {

  public Variable variable() {
    return access.variable();
  }
}
