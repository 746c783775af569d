package dev.afina.polyhedral.model;

import dev.afina.ir.Objection;

/** Why a nest has no polyhedral model. */
enum Obstacle implements Objection {
  EMPTY_NEST("the loop has no effect to reorder"),
  TOO_DEEP("the nest is %d loops deep, and the limit is %d"),
  TOO_LARGE("the nest has more than %d %s"),
  COUNTER_ASSIGNED("the counter %s is also assigned in the nest"),
  COUNTER_ESCAPES("the counter %s is read outside its loop"),
  COUNTER_SHARES_STORAGE("the counter %s may share storage with another variable"),
  COUNTER_DEPENDS_ON_DATA("%s is read after the nest, and its last value depends on the data"),
  IRREGULAR_BOUNDS(
      "the bounds or the step of the loop on %s are not linear in the outer counters and in"
          + " values that the nest leaves alone"),
  IMPOSSIBLE_ASSUMPTION("a bound or a subscript here always wraps around, or leaves its row");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
