package dev.afina.frontend.fortran.scan;

/**
 * A statement or a directive with its continuation lines joined.
 *
 * @param label 0 if there is none
 * @param text without its comments, and without blanks outside character constants. That of a
 *     directive is in lower case and lacks the sentinel.
 * @param firstLine counted from 0, like {@code lastLine} and {@code column}
 */
public record Statement(
    Kind kind,
    int label,
    String text,
    int firstLine,
    int lastLine,
    int column,
    Provenance provenance) {

  /** Whether it is code, or which kind of directive. */
  public enum Kind {
    CODE,
    OPEN_MP,
    OPEN_ACC,
    /** Advice to one compiler, such as {@code !GCC$ ivdep}. */
    HINT,
    /** Code that only some builds compile: {@code !$} and {@code D} lines. */
    CONDITIONAL
  }

  public boolean isCode() {
    return kind == Kind.CODE;
  }

  /** The digits of its label, or an empty string. */
  public String labelText() {
    return label == 0 ? "" : Integer.toString(label);
  }

  Statement includedAt(Statement include) {
    return new Statement(
        kind, label, text, include.firstLine, include.lastLine, 0, Provenance.INCLUDED);
  }
}
