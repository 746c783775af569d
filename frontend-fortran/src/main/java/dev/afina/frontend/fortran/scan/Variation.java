package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.Optional;

/**
 * Statements that follow one another in some builds, and are absent or different in others.
 *
 * @param line of the file, counted from 0, at which they stand
 * @param numbersOnly whether other builds have these same statements, but for the digits of numbers
 * @param branch the lines of the branch that this build takes in their {@code #if}; empty if more
 *     than that decides on statements that it compiles
 */
public record Variation(
    List<Statement> statements,
    Role role,
    Choice choice,
    int line,
    boolean numbersOnly,
    Optional<LineRange> branch) {

  /** What this build has to do with them. */
  public enum Role {
    /** It compiles them. */
    COMPILED,
    /** It skips their branch. */
    SKIPPED,
    /** It reads the same lines, with another definition of a macro. */
    REDEFINED,
    /** They stand behind {@code !$} or {@code D}, which Afina takes as comments in every build. */
    BEHIND_SENTINEL
  }

  /** The lines between two, counted from 0. */
  public record LineRange(int before, int after) {
    public boolean holds(int line) {
      return before < line && line < after;
    }
  }
}
