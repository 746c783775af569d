package dev.afina.frontend.c;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.Includers;
import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.c.read.CalleeFiles;
import dev.afina.frontend.c.read.FileLoops;
import dev.afina.frontend.c.read.IncludedFile;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads C, with Eclipse CDT's parser and the macros and headers of the user's compiler. */
public final class CFrontEnd implements FrontEnd {
  private final Map<Compilation, CompilerInfo> views = new ConcurrentHashMap<>();
  private final Includers includers = new Includers();
  private final CalleeFiles callees = new CalleeFiles();

  @Override
  public SourceUnit read(SourceFile file, Compilation compilation, LineFilter filter)
      throws IOException {
    CompilerInfo compiler = viewOf(compilation);
    if (file.path().toString().endsWith(".h")) {
      return IncludedFile.read(file, compilation, includers, compiler, filter)
          .orElseGet(
              () -> FileLoops.of(UnitText.of(file), compiler, filter).asUnitOf(file, compilation));
    }
    FileLoops alone = FileLoops.of(UnitText.of(file), compiler, filter, callees, compilation);
    return alone.lacksDeclarations()
        ? IncludedFile.read(file, compilation, includers, compiler, filter)
            .orElse(alone.asUnitOf(file, compilation))
        : alone.asUnitOf(file, compilation);
  }

  private CompilerInfo viewOf(Compilation compilation) throws IOException {
    CompilerInfo view = views.get(compilation);
    if (view == null || view.isOutdated()) {
      view = CompilerInfo.of(compilation);
      views.put(compilation, view);
    }
    return view;
  }
}
