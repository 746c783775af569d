package dev.afina.source.c.names;

import dev.afina.source.c.cpp.Numbers;
import dev.afina.source.c.cpp.UnitTokens;
import dev.afina.source.c.parse.ParsedFile;
import java.util.regex.Pattern;

/** A parsed file, with what is known of its names. */
public record FileFacts(
    ParsedFile file,
    Declarations declarations,
    Usage usage,
    Functions functions,
    UnitTokens unit,
    Numbers numbers,
    boolean usesRoundingModes,
    Errno errno) {
  private static final Pattern FLOATING_POINT_ENVIRONMENT =
      Pattern.compile(
          "\\b(fe(set|get|test)(round|env|except)\\w*|_MM_SET_\\w+_MODE|_mm_setcsr)\\b");

  public static FileFacts of(ParsedFile file) {
    UnitTokens unit = UnitTokens.of(file);
    Declarations declarations = new Declarations(file.tree(), unit.inactiveNames());
    Functions functions = new Functions(file, declarations);
    return new FileFacts(
        file,
        declarations,
        new Usage(file, declarations),
        functions,
        unit,
        new Numbers(file, unit),
        FLOATING_POINT_ENVIRONMENT.matcher(file.source().text()).find(),
        new Errno(file, functions));
  }
}
