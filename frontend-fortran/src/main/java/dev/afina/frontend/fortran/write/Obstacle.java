package dev.afina.frontend.fortran.write;

import dev.afina.ir.Objection;

/** Why the result of a refactoring cannot be written in Fortran. */
enum Obstacle implements Objection {
  JUMP_LOSES_LOOP("this statement jumps within or out of a loop that would no longer be around it"),
  NAME_CLASH("%s would mean two things in the new code; rename one of them"),
  COUNTER_BECOMES_SHARED(
      "%s would no longer be a do counter, so the threads would share it; name it in a private"
          + " clause first"),
  BARRED_FROM_CLAUSES(
      "%s appears in a statement function, a namelist or a format, so OpenMP cannot give each"
          + " thread a copy of it; rename it there"),
  NEEDS_BLOCK(
      "the new code needs the block construct of Fortran 2008, which the -std option forbids"),
  DIRECTIVE_NO_LONGER_FITS("the %s clause of this loop's directive would no longer hold");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
