package dev.afina.refactor.optimize;

import dev.afina.ir.Objection;

/** Why a file or a nest was left alone although no dependence stood in the way. */
enum OptimizeObjection implements Objection {
  NO_LOOPS("this file has no loop"),
  ALREADY_OPTIMIZED("this nest is already optimized in this way"),
  SHARED_LINES("this nest shares a line with the one before it, which was rewritten");

  private final String template;

  OptimizeObjection(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
