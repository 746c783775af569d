package dev.afina.source.c;

import dev.afina.source.c.names.FileFacts;
import dev.afina.source.c.parse.CompilerView;
import dev.afina.source.c.parse.ParsedFile;
import dev.afina.source.c.pragma.Pragmas;
import dev.afina.source.c.read.CDrafter;
import dev.afina.source.c.read.SiteFinder;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.FrontEnd;
import dev.afina.source.read.SourceUnit;
import dev.afina.source.text.SourceFile;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads C, with Eclipse CDT's parser and the macros and headers of the user's compiler. */
public final class CFrontEnd implements FrontEnd {
  private final Map<Compilation, CompilerView> views = new ConcurrentHashMap<>();

  @Override
  public SourceUnit read(SourceFile file, Compilation compilation) throws IOException {
    ParsedFile parsed = ParsedFile.parse(file, viewOf(compilation));
    Pragmas pragmas = new Pragmas(parsed);
    FileFacts facts = FileFacts.of(parsed);
    return new SourceUnit(
        file,
        new SiteFinder(facts, pragmas).sites(),
        pragmas.useOpenMp(),
        new CDrafter(facts, pragmas));
  }

  private CompilerView viewOf(Compilation compilation) throws IOException {
    CompilerView view = views.get(compilation);
    if (view == null) {
      view = CompilerView.of(compilation);
      views.put(compilation, view);
    }
    return view;
  }
}
