package dev.afina.source.c;

import dev.afina.source.c.parse.CompilerView;
import dev.afina.source.c.parse.ParsedFile;
import dev.afina.source.c.pragma.Pragmas;
import dev.afina.source.c.read.SiteFinder;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.FrontEnd;
import dev.afina.source.read.SourceUnit;
import dev.afina.source.text.SourceFile;
import java.io.IOException;

/** Reads C, with Eclipse CDT's parser and the macros and headers of the user's compiler. */
public final class CFrontEnd implements FrontEnd {
  @Override
  public SourceUnit read(SourceFile file, Compilation compilation) throws IOException {
    ParsedFile parsed = ParsedFile.parse(file, CompilerView.of(compilation));
    Pragmas pragmas = new Pragmas(parsed);
    return new SourceUnit(file, new SiteFinder(parsed, pragmas).sites(), pragmas.useOpenMp());
  }
}
