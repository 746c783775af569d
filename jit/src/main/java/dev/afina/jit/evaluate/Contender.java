package dev.afina.jit.evaluate;

import java.util.List;

/** The ways in which a program is run. */
public enum Contender {
  DEFAULT("default"),
  /** With the plans of a model that has not seen the program. */
  MODEL("model"),
  C1_ONLY("C1 only"),
  /** Each method gets the plan of a training row that is drawn by lot. */
  RANDOM("random");

  static final List<Contender> RIVALS = List.of(MODEL, C1_ONLY, RANDOM);

  private final String title;

  Contender(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }
}
