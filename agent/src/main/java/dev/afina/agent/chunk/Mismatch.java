package dev.afina.agent.chunk;

/** How a version differed from the original loop. Each is a bug in Afina. */
public enum Mismatch implements Outcome {
  OTHER_ELEMENTS("it left other values in an array than the original"),
  OTHER_LOCALS("it left another value in a local variable than the original"),
  THREW("it threw, though all that it should reach was there"),
  DID_NOT_THROW("it finished a chunk that the original did not"),
  ENDLESS("it did not end");

  private final String description;

  Mismatch(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }
}
