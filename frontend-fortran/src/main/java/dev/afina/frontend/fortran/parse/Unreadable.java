package dev.afina.frontend.fortran.parse;

/** A parsing attempt failed. This exception never leaves the package. */
final class Unreadable extends RuntimeException {
  Unreadable() {
    super(null, null, false, false);
  }
}
