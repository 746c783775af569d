package dev.afina.frontend.fortran.parse;

/** A parsing attempt failed. This exception never leaves the package. */
final class ParseException extends RuntimeException {
  ParseException() {
    super(null, null, false, false);
  }
}
