package dev.afina.agent.chunk;

/** Why a version did not run a chunk. */
public enum Miss implements Outcome {
  WRONG_GUESS("a subscript or bound was not as guessed"),
  SHARED_ROWS("an array that it writes is reached in two ways"),
  MISSING_ROW("a row, element or object that it needs is not there"),
  OVERFLOW("an integer may wrap around"),
  SIDE_EXIT("it may take a branch that only the original has"),
  OUTSIDE_MODEL("its sizes are outside the model"),
  ROLLED_BACK("it threw, and was rolled back"),
  NO_ROOM("the heap or the stack has too little room"),
  OTHER_THREADS("it needs a copy, beside which other threads may write"),
  INCONCLUSIVE("its comparison with the original showed nothing");

  private final String description;

  Miss(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }
}
