package dev.afina.speculate.model;

import dev.afina.ir.Objection;

/** Why a lifted loop gets no version. */
public enum Obstacle implements Objection {
  NO_CHUNKS("its step is no constant, or its body may change its limit"),
  NO_LINE("no subscript or bound that it reads from memory follows a new line");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}
