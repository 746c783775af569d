package dev.afina.frontend.c.read;

import dev.afina.frontend.EditableLoops;
import dev.afina.frontend.Site;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.write.CEditableLoop;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/** Reads the loops of a C file for refactoring. */
public final class CEditableLoops implements EditableLoops {
  private final FileAnalyses analyses;
  private final Map<IASTNode, Map<Origin, IASTForStatement>> loopsByDeclaration = new HashMap<>();
  private final ParsedFile file;

  CEditableLoops(FileAnalyses analyses) {
    this.analyses = analyses;
    this.file = analyses.facts().file();
  }

  @Override
  public CEditableLoop loop(Site site) {
    return EditableLoopReader.read(List.of(loopAt(site)), analyses);
  }

  @Override
  public CEditableLoop withNext(Site site) {
    IASTForStatement first = loopAt(site);
    IASTForStatement second =
        analyses.loopAfter(first).orElseThrow(() -> MissedReason.NO_NEXT_LOOP.at(site.origin()));
    return EditableLoopReader.read(List.of(first, second), analyses);
  }

  private Map<Origin, IASTForStatement> loopsIn(IASTNode declaration) {
    return Syntax.find(declaration, IASTForStatement.class).stream()
        .filter(file::owns)
        .collect(Collectors.toMap(file::origin, loop -> loop, (outer, _) -> outer));
  }

  private IASTForStatement loopAt(Site site) {
    return Arrays.stream(file.tree().getDeclarations())
        .filter(declaration ->
            declaration.isPartOfTranslationUnitFile()
                && file.origin(declaration).line() <= site.origin().line()
                && file.source().origin(Syntax.end(declaration)).line() >= site.origin().line())
        .flatMap(declaration ->
            Stream.ofNullable(
                loopsByDeclaration.computeIfAbsent(declaration, this::loopsIn).get(site.origin())))
        .findFirst()
        .orElseThrow(() -> new Refusal(((Site.Unread) site).reason()));
  }
}
