package dev.afina.tuner;

import java.nio.file.Path;

/**
 * What an optimization has to say of some lines of source. The summary and the report put it beside
 * their share of the run.
 *
 * @param file the user's absolute path
 * @param id a stable name for this kind of remark
 * @param advice what the user could do about it; may be empty
 */
public record Remark(
    Kind kind, Path file, int firstLine, int lastLine, String id, String message, String advice) {
  boolean isOfSameLines(Remark other) {
    return file.equals(other.file) && firstLine == other.firstLine && lastLine == other.lastLine;
  }

  /** What came of those lines. */
  public enum Kind {
    WON,
    /** Candidates were tried, and none was kept. */
    LOST,
    /** No candidate could be tried. */
    BLOCKED
  }
}
