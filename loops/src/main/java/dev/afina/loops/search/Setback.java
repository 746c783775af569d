package dev.afina.loops.search;

import dev.afina.ir.Objection;
import dev.afina.ir.Reason;

/** Why the tuning leaves a nest alone, or drops a candidate for it. */
enum Setback implements Objection {
  COLD("this nest takes %.1f%% of the run time, too little to be worth changing"),
  NEVER_RUN("this nest did not run"),
  NO_CANDIDATE("no other version of this nest is known to be legal: %s"),
  CANNOT_PROBE("this file does not build with probes in it, so its nests are left alone: %s"),
  CANDIDATE_NOT_BUILT("a candidate (%s) is dropped, since it does not build: %s"),
  CANDIDATE_FAILED("a candidate (%s) is dropped, since the program %s with it"),
  CANDIDATE_LOSES_A_RUN(
      "a candidate (%s) is dropped, since in run %d the nest takes %.3g s with it and %.3g s"
          + " without"),
  CANDIDATE_WRONG("a candidate (%s) is dropped, since it fails the check: %s"),
  CANDIDATE_UNCHECKED("a candidate (%s) is dropped, since it cannot be checked: %s"),
  INTERNAL_FAULT("a fault in Afina itself kept it from trying a version of this nest: %s");

  private final String template;

  Setback(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }

  Reason about(ProbedNest nest, Object... details) {
    return at(nest.site().origin(), details).reason();
  }
}
