package dev.afina.polyhedral.isl;

/** isl could not do what it was asked, for a reason other than time. */
public final class IslError extends RuntimeException {
  IslError(String function, String message) {
    super(function + ": " + message);
  }
}
