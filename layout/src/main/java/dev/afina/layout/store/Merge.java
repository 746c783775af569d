package dev.afina.layout.store;

import dev.afina.exec.Labels;

/** The ways to make one profile of many. */
public enum Merge {
  /** The thesis's weighted geometric mean of probabilities. */
  BAYES,
  /** A mean of the runs, each scaled to the same total, in which later ones weigh more. */
  RECENT,
  /** The plain sum of the counts. */
  SUM;

  @Override
  public String toString() {
    return Labels.of(this);
  }
}
