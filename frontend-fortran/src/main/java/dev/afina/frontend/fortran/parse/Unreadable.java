package dev.afina.frontend.fortran.parse;

/** The text is not what the parser took it for. It never leaves this package. */
final class Unreadable extends RuntimeException {
  Unreadable() {
    super(null, null, false, false);
  }
}
