package dev.afina.tuner;

/** A candidate's results differ from the original's, or cannot be compared with them. */
public final class CheckFailure extends Exception {
  private final boolean passedStrictCheck;

  public CheckFailure(String difference) {
    this(difference, false);
  }

  CheckFailure(String difference, boolean passedStrictCheck) {
    super(
        passedStrictCheck ? "under your own flags, " + difference : difference, null, false, false);
    this.passedStrictCheck = passedStrictCheck;
  }

  public String difference() {
    return String.valueOf(getMessage());
  }

  /**
   * Whether the results were the same in the strict build, and differ only under the user's flags.
   */
  public boolean passedStrictCheck() {
    return passedStrictCheck;
  }
}
