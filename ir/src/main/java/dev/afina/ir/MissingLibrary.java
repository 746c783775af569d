package dev.afina.ir;

/** isl is not installed. */
public final class MissingLibrary extends RuntimeException {
  public MissingLibrary(String library, Throwable cause) {
    super(library + " was not found; it comes with gcc, or as the Debian package libisl23", cause);
  }
}
