package dev.afina.loops.survey;

import java.nio.file.Path;
import java.util.List;

/** What became of one file. */
public sealed interface FileReport {
  /** Its nests, in the order of the source. */
  record Read(List<NestReport> nests) implements FileReport {}

  /**
   * It could not be read.
   *
   * @param message names the file
   */
  record Skipped(Path name, Cause cause, String id, String message) implements FileReport {}

  /** What kept a file from being read. */
  enum Cause {
    /** The file itself: it is binary, too large, or the like. */
    BAD_FILE,
    /** The compiler or the disk, which may well fail on other files too. */
    TOOL,
    /** A fault in Afina, or one of its limits. */
    AFINA
  }
}
