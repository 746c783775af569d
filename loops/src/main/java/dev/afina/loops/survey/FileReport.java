package dev.afina.loops.survey;

import dev.afina.loops.locate.OtherLanguage;
import java.nio.file.Path;
import java.util.List;

/** What became of one file. */
public sealed interface FileReport {
  /** Its nests, in the order of the source. */
  record Read(List<NestReport> nests) implements FileReport {}

  /** No front end reads its {@code language}. */
  record Unsupported(Path name, OtherLanguage language) implements FileReport {
    public static final String ID = "unknown-language";

    /** Says why {@code count} files in {@code language} were skipped. */
    public static String message(OtherLanguage language, long count) {
      return "skipped %d %s %s: loops are read only in C, C++ and Fortran"
          .formatted(count, language.title(), count == 1 ? "file" : "files");
    }
  }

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
