package dev.afina.frontend.c.names;

import dev.afina.frontend.c.cpp.Numbers;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.parse.ParsedFile;

/** A parsed file, with the analyses of its names. */
public record FileFacts(
    ParsedFile file,
    Declarations declarations,
    Usage usage,
    Functions functions,
    UnitTokens unit,
    Numbers numbers,
    Errno errno) {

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
        new Errno(file, functions));
  }
}
