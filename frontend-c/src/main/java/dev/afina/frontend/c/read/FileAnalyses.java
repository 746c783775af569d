package dev.afina.frontend.c.read;

import dev.afina.frontend.c.guard.BuildGuardAnalysis;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.names.LiveVariables;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.pragma.Pragmas;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;

/** The analyses that run once for a file, and serve all its nests. */
record FileAnalyses(
    FileFacts facts, Pragmas pragmas, LiveVariables liveVariables, BuildGuardAnalysis buildGuards) {
  static FileAnalyses of(ParsedFile file) {
    FileFacts facts = FileFacts.of(file);
    Pragmas pragmas = new Pragmas(file);
    return new FileAnalyses(
        facts, pragmas, new LiveVariables(facts, pragmas::governs), new BuildGuardAnalysis(facts));
  }

  /** The loop after {@code loop}, if only comments and its own pragmas stand between them. */
  Optional<IASTForStatement> loopAfter(IASTForStatement loop) {
    return nextLoop(loop)
        .filter(next ->
            facts.file().tokensBetween(Syntax.end(loop), pragmas.startOf(next)).stream()
                .allMatch(pragmas::isScopMark));
  }

  /** The statement after {@code loop}, if it is a for loop. */
  Optional<IASTForStatement> nextLoop(IASTForStatement loop) {
    ParsedFile file = facts.file();
    return Stream.of(loop.getParent())
        .filter(IASTCompoundStatement.class::isInstance)
        .map(block -> Arrays.asList(((IASTCompoundStatement) block).getStatements()))
        .flatMap(siblings -> siblings.subList(siblings.indexOf(loop) + 1, siblings.size()).stream())
        .filter(sibling -> file.owns(sibling) && Syntax.start(sibling) >= Syntax.end(loop))
        .findFirst()
        .filter(IASTForStatement.class::isInstance)
        .map(IASTForStatement.class::cast);
  }
}
