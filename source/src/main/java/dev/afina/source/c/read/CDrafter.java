package dev.afina.source.c.read;

import dev.afina.nest.Refusal;
import dev.afina.source.c.names.FileFacts;
import dev.afina.source.c.parse.CObjection;
import dev.afina.source.c.parse.ParsedFile;
import dev.afina.source.c.parse.Syntax;
import dev.afina.source.c.pragma.Pragmas;
import dev.afina.source.c.write.CDraft;
import dev.afina.source.read.Drafter;
import dev.afina.source.read.Site;
import java.util.Arrays;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;

/** Reads the loops of a C file for refactoring. */
public final class CDrafter implements Drafter {
  private final FileFacts facts;
  private final ParsedFile file;
  private final Pragmas pragmas;

  CDrafter(FileFacts facts, Pragmas pragmas) {
    this.facts = facts;
    this.file = facts.file();
    this.pragmas = pragmas;
  }

  @Override
  public CDraft loop(Site site) {
    return DraftReader.read(List.of(loopAt(site)), facts, pragmas);
  }

  @Override
  public CDraft withNext(Site site) {
    IASTForStatement first = loopAt(site);
    IASTForStatement second =
        new Neighbours(file, pragmas)
            .after(first)
            .orElseThrow(() -> CObjection.NO_NEXT_LOOP.at(site.origin()));
    return DraftReader.read(List.of(first, second), facts, pragmas);
  }

  private IASTForStatement loopAt(Site site) {
    return Arrays.stream(file.tree().getDeclarations())
        .filter(declaration ->
            declaration.isPartOfTranslationUnitFile()
                && file.origin(declaration).line() <= site.origin().line()
                && file.source().origin(Syntax.end(declaration)).line() >= site.origin().line())
        .flatMap(declaration -> Syntax.find(declaration, IASTForStatement.class).stream())
        .filter(loop -> file.owns(loop) && file.origin(loop).equals(site.origin()))
        .findFirst()
        .orElseThrow(() -> new Refusal(((Site.Unread) site).reason()));
  }
}
