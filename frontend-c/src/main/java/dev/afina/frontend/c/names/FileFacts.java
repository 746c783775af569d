package dev.afina.frontend.c.names;

import dev.afina.frontend.c.cpp.NumericMacros;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.parse.ParsedFile;

/** A parsed file, with the analyses of its names. */
public record FileFacts(
    ParsedFile file,
    Declarations declarations,
    EscapeAnalysis escapes,
    FunctionEffects functions,
    UnitTokens unit,
    NumericMacros numbers,
    Errno errno) {

  public static FileFacts of(ParsedFile file) {
    UnitTokens unit = UnitTokens.of(file);
    Declarations declarations = new Declarations(file.tree(), unit.inactiveNames());
    FunctionEffects functions = new FunctionEffects(file, declarations);
    return new FileFacts(
        file,
        declarations,
        new EscapeAnalysis(file, declarations),
        functions,
        unit,
        new NumericMacros(file, unit),
        new Errno(file, functions));
  }
}
