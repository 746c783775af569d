package dev.afina.exec.profile;

/**
 * A place in a procedure, which may have been inlined.
 *
 * @param file the user's absolute path of its source; empty if that is not known
 */
public record Frame(String procedure, String file, int line) {
  public boolean hasLine() {
    return line > 0;
  }
}
