package dev.afina.source.c;

import dev.afina.source.c.parse.CompilerView;
import dev.afina.source.c.parse.Includers;
import dev.afina.source.c.parse.UnitText;
import dev.afina.source.c.read.IncludedFile;
import dev.afina.source.c.read.Reading;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.Focus;
import dev.afina.source.read.FrontEnd;
import dev.afina.source.read.SourceUnit;
import dev.afina.source.text.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads C, with Eclipse CDT's parser and the macros and headers of the user's compiler. */
public final class CFrontEnd implements FrontEnd {
  private final Map<Compilation, CompilerView> views = new ConcurrentHashMap<>();
  private final Includers includers = new Includers();

  @Override
  public SourceUnit read(SourceFile file, Compilation compilation, Focus focus) throws IOException {
    CompilerView compiler = viewOf(compilation);
    Reading alone = Reading.of(UnitText.of(file), compiler, focus);
    List<UnitText> inclusions =
        alone.lacksDeclarations() || file.path().toString().endsWith(".h")
            ? includers.of(file, compiler.directory())
            : List.of();
    return inclusions.isEmpty()
        ? new SourceUnit(file, alone.sites(), alone.usesOpenMp(), alone.drafter())
        : IncludedFile.read(inclusions, compiler, focus);
  }

  private CompilerView viewOf(Compilation compilation) throws IOException {
    CompilerView view = views.get(compilation);
    if (view == null || view.isOutdated()) {
      view = CompilerView.of(compilation);
      views.put(compilation, view);
    }
    return view;
  }
}
