package dev.afina.source.c.names;

import dev.afina.source.c.parse.ParsedFile;
import java.util.regex.Pattern;

/** A parsed file, with what is known of its names. */
public record FileFacts(
    ParsedFile file,
    Declarations declarations,
    Usage usage,
    Functions functions,
    boolean usesRoundingModes,
    boolean usesErrno) {
  private static final Pattern FLOATING_POINT_ENVIRONMENT =
      Pattern.compile(
          "\\b(fe(set|get|test)(round|env|except)\\w*|_MM_SET_\\w+_MODE|_mm_setcsr)\\b");
  private static final Pattern ERRNO = Pattern.compile("\\berrno\\b");

  public static FileFacts of(ParsedFile file) {
    Declarations declarations = new Declarations(file.tree());
    return new FileFacts(
        file,
        declarations,
        new Usage(file, declarations),
        new Functions(file, declarations),
        FLOATING_POINT_ENVIRONMENT.matcher(file.source().text()).find(),
        ERRNO.matcher(file.source().text()).find());
  }
}
