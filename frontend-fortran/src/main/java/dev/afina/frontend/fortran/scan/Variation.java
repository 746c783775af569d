package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.Optional;

/**
 * A run of statements that some builds have, and that others lack or expand differently.
 *
 * @param line the line of the file at which they stand, counted from 0
 * @param numbersOnly whether other builds have the same statements, except for the digits of
 *     numbers
 * @param branch the lines of the branch that this build takes in their {@code #if}; empty if that
 *     branch alone does not decide on statements that this build compiles
 */
public record Variation(
    List<Statement> statements,
    Role role,
    PresenceCondition presence,
    int line,
    boolean numbersOnly,
    Optional<LineRange> branch) {

  /** How this build treats the statements. */
  public enum Role {
    /** It compiles them. */
    COMPILED,
    /** It skips their branch. */
    SKIPPED,
    /** It reads the same lines with another definition of a macro. */
    REDEFINED,
    /** They stand behind {@code !$} or {@code D}, which Afina takes as comments in every build. */
    BEHIND_SENTINEL
  }

  /** The lines strictly between {@code before} and {@code after}, counted from 0. */
  public record LineRange(int before, int after) {
    public boolean holds(int line) {
      return before < line && line < after;
    }
  }
}
