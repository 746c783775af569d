package dev.afina.polyhedral.emit;

import dev.afina.ir.Objection;

/** Why a schedule cannot be written as code. */
enum Obstacle implements Objection {
  BREAKS_DEPENDENCE("this order would reverse a dependence on %s, from line %d to line %d"),
  UNBOUNDED_TEMPORARY("this order would need too many copies of %s at once"),
  HIDDEN_IN_MACRO("%s is used in the body of a macro, where it cannot be replaced"),
  NEVER_RUNS("the body of these loops never runs"),
  BOUNDS_OVERFLOW("the new bounds could overflow"),
  UNTESTABLE_OVERLAP(
      "%s may overlap %s, and which elements of %s the nest touches is not known before it runs"),
  NO_LOOP_FOUND("isl found no loop that visits each iteration exactly once");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
