package dev.afina.frontend.c.read;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.pragma.Pragmas;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;

/** Finds adjacent loops in a block. */
record Neighbours(ParsedFile file, Pragmas pragmas) {
  /** The loop after {@code loop}, if only comments and its own pragmas stand between them. */
  Optional<IASTForStatement> after(IASTForStatement loop) {
    return Stream.of(loop.getParent())
        .filter(IASTCompoundStatement.class::isInstance)
        .map(block -> Arrays.asList(((IASTCompoundStatement) block).getStatements()))
        .flatMap(siblings -> siblings.subList(siblings.indexOf(loop) + 1, siblings.size()).stream())
        .filter(sibling -> file.owns(sibling) && Syntax.start(sibling) >= Syntax.end(loop))
        .findFirst()
        .filter(IASTForStatement.class::isInstance)
        .map(IASTForStatement.class::cast)
        .filter(next ->
            file.tokensBetween(Syntax.end(loop), pragmas.startOf(next)).stream()
                .allMatch(pragmas::isScopMark));
  }
}
