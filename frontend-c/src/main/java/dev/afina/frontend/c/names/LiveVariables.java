package dev.afina.frontend.c.names;

import dev.afina.frontend.c.parse.Syntax;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.eclipse.cdt.core.dom.ast.gnu.IGNUASTCompoundStatementExpression;

/** Caches one {@link Liveness} pass per variable, for all the loops of a file. */
public final class LiveVariables {
  private final FileFacts facts;
  private final Predicate<IASTStatement> mayPrivatize;
  private final Map<IVariable, Set<IASTNode>> loopsBeforeReads = new HashMap<>();
  private final Map<IASTNode, Boolean> hiddenJumps = new HashMap<>();

  /**
   * @param mayPrivatize selects the statements that may assign a private copy of a variable
   */
  public LiveVariables(FileFacts facts, Predicate<IASTStatement> mayPrivatize) {
    this.facts = facts;
    this.mayPrivatize = mayPrivatize;
  }

  /** {@code variable} must be a local of {@code function} whose address is not taken. */
  public boolean isLiveAfter(
      IASTForStatement loop, IVariable variable, IASTFunctionDefinition function) {
    return Syntax.enclosing(loop, IGNUASTCompoundStatementExpression.class).isPresent()
        || hiddenJumps.computeIfAbsent(function, LiveVariables::hasHiddenJump)
        || loopsBeforeReads
            .computeIfAbsent(
                variable,
                _ ->
                    Liveness.loopsBeforeReads(
                        facts.file(), variable, function, facts.declarations(), mayPrivatize))
            .contains(loop);
  }

  /** Whether a jump may leave a statement expression, which the pass does not follow. */
  private static boolean hasHiddenJump(IASTNode function) {
    return Syntax.find(function, IGNUASTCompoundStatementExpression.class).stream()
        .flatMap(expression -> Syntax.find(expression, IASTStatement.class).stream())
        .anyMatch(inner ->
            inner instanceof IASTGotoStatement
                || inner instanceof IASTBreakStatement
                || inner instanceof IASTContinueStatement);
  }
}
