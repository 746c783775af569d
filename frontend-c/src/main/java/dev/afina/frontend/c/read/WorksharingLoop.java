package dev.afina.frontend.c.read;

import dev.afina.frontend.ThreadShare;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.pragma.WorksharingPragma;
import dev.afina.frontend.c.write.WorksharingPrinter;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/**
 * A loop under {@code omp for} or {@code omp parallel for}, which can be read as a {@link
 * ThreadShare}.
 */
record WorksharingLoop(NestScope scope, WorksharingPragma pragma) {
  /** {@code whole} is the loop as if it had no pragma. */
  WorksharingPrinter printerOf(Nest whole) {
    ParsedFile file = scope.file();
    IASTStatement root = scope.root();
    Set<String> copied = scope.expanded(pragma.copied());
    List<IASTForStatement> loops = Syntax.find(root, IASTForStatement.class);
    ThreadShare share =
        ThreadShare.of(whole, pragma.depth())
            .filter(found ->
                !found.boundsName(
                    copied.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList()))
            .filter(_ ->
                pragma.depth() <= loops.size()
                    && file
                        .tokensBetween(
                            Syntax.start(root),
                            Syntax.start(loops.get(pragma.depth() - 1).getBody()))
                        .stream()
                        .noneMatch(token -> token.nesting() != 0))
            .orElseThrow(() -> scope.refuse(MissedReason.BOUND_TO_DIRECTIVE, root));
    IASTStatement body = loops.get(pragma.depth() - 1).getBody();
    return new WorksharingPrinter(
        share,
        pragma.privatizing(
            share.counters().stream()
                .filter(counter ->
                    counter.home() != Variable.Home.NEST && !copied.contains(counter.name()))
                .map(Variable::name)
                .toList()),
        file.text().substring(Syntax.start(body), Syntax.end(body)));
  }
}
