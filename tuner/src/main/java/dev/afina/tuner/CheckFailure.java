package dev.afina.tuner;

/** A candidate's results differ from the original's, or cannot be compared with them. */
public final class CheckFailure extends Exception {
  public CheckFailure(String difference) {
    super(difference, null, false, false);
  }

  String difference() {
    return String.valueOf(getMessage());
  }
}
