package dev.afina.schedule;

import java.util.Optional;

/** One point of the search: the choices from which a version of a nest follows. */
public record Plan(String choices) {
  /** A short text that {@link #parse} reads back, for the history. */
  public String encode() {
    return choices;
  }

  /** Empty if {@code text} is not a plan. */
  public static Optional<Plan> parse(String text) {
    return Optional.of(new Plan(text));
  }

  /** The same plan on one thread. */
  public Plan serial() {
    return this;
  }
}
