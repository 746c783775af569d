package dev.afina.frontend.c.read;

import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.pragma.NestPragmas;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Reads a for loop, or several in a row, as a nest to be tuned. */
final class NestReader {
  /** The limit on depth, since every later phase walks the tree by recursion. */
  private static final int DEEPEST_TREE = 200;

  private static final int MOST_STATEMENTS = 2000;

  private NestReader() {}

  /** Throws a {@link Refusal} if a loop has no faithful translation. */
  static Nest read(List<IASTForStatement> roots, FileAnalyses analyses) {
    FileFacts facts = analyses.facts();
    Pragmas pragmas = analyses.pragmas();
    new NestPragmas(facts.file(), pragmas, roots).check();
    for (IASTForStatement root : roots) {
      checkParsed(root, facts.file());
    }
    NestScope scope = NestScope.of(roots, facts);
    roots.forEach(new MacroCheck(scope)::checkNest);
    Variables variables = new Variables(scope, pragmas);
    NestContext context = new NestContext(scope, variables, analyses);
    StatementReader reader = new StatementReader(scope, variables, context);
    List<Node.Loop> loops = roots.stream().map(reader::root).toList();
    context.checkStores(List.copyOf(loops), roots);
    return context.nestOf(loops);
  }

  static void checkParsed(IASTStatement root, ParsedFile file) {
    if (Syntax.enclosing(root, IASTFunctionDefinition.class).isEmpty()) {
      throw file.refuse(MissedReason.SYNTAX, root);
    }
    for (IASTProblemHolder problem : Syntax.find(root, IASTProblemHolder.class)) {
      throw file.refuse(MissedReason.SYNTAX, (IASTNode) problem);
    }
    if (Syntax.find(root, IASTStatement.class).stream()
            .filter(statement -> !(statement instanceof IASTCompoundStatement))
            .count()
        > MOST_STATEMENTS) {
      throw MissedReason.TOO_LARGE.at(file.origin(root), MOST_STATEMENTS);
    }
    for (IASTExpression part : Syntax.find(root, IASTExpression.class)) {
      if (Syntax.outwards(part).skip(DEEPEST_TREE).findAny().isPresent()) {
        throw MissedReason.TOO_DEEP.at(file.origin(part), DEEPEST_TREE);
      }
    }
  }
}
