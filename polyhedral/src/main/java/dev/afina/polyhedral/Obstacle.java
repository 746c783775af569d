package dev.afina.polyhedral;

import dev.afina.ir.Objection;

/** Why the optimizer has no version to offer. */
enum Obstacle implements Objection {
  TOO_COMPLEX("the analysis of this nest did not finish in %d s"),
  SOLVER_FAILED("isl could not analyse this nest (%s)"),
  NO_SCHEDULE("there is no other schedule of this kind"),
  NOTHING_TO_CHANGE("no loop here can be moved, tiled or shared among threads%s");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
