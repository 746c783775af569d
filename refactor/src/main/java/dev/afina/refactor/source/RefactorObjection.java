package dev.afina.refactor.source;

import dev.afina.ir.Objection;

/** Why a refactoring was refused although the loop itself allows it. */
enum RefactorObjection implements Objection {
  FLOATING_POINT_ENVIRONMENT(
      "the program depends on its floating-point modes or flags (%s), and the threads of a plain"
          + " directive would not share them; `afina optimize --parallel` writes code that does");

  private final String template;

  RefactorObjection(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
