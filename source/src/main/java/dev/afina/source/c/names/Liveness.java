package dev.afina.source.c.names;

import dev.afina.source.c.parse.Syntax;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionList;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTNullStatement;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.eclipse.cdt.core.dom.ast.ILabel;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.eclipse.cdt.core.dom.ast.gnu.IGNUASTCompoundStatementExpression;
import org.jspecify.annotations.Nullable;

/** Whether the value that a scalar has after a statement may be read: a backward data-flow pass. */
public final class Liveness {
  private final IVariable variable;
  private final Set<IASTNode> uses;
  private final Predicate<IASTStatement> mayPrivatize;

  /** The statements at whose end, and the loops and labels at whose start, it is known to live. */
  private final Set<IASTNode> liveAfter = new HashSet<>();

  private final Set<IASTNode> liveAtHead = new HashSet<>();

  /** Whether the variable lives where {@code break} and {@code continue} lead. */
  private record Jumps(boolean atBreak, boolean atContinue) {}

  private Liveness(IVariable variable, Set<IASTNode> uses, Predicate<IASTStatement> mayPrivatize) {
    this.variable = variable;
    this.uses = uses;
    this.mayPrivatize = mayPrivatize;
  }

  /**
   * Analyses a local of {@code function} whose address is not taken.
   *
   * @param mayPrivatize tells the statements that may assign a copy in place of the variable
   */
  public static boolean isLiveAfter(
      IASTStatement statement,
      IVariable variable,
      IASTFunctionDefinition function,
      Declarations declarations,
      Predicate<IASTStatement> mayPrivatize) {
    if (hasHiddenFlow(function, statement)) {
      return true;
    }
    Set<IASTNode> uses = new HashSet<>();
    declarations.usesOf(variable).forEach(use -> Syntax.outwards(use).forEach(uses::add));
    Liveness analysis = new Liveness(variable, uses, mayPrivatize);
    int known;
    do {
      known = analysis.liveAtHead.size();
      analysis.before(function.getBody(), false, new Jumps(false, false));
    } while (analysis.liveAtHead.size() > known);
    return analysis.liveAfter.contains(statement);
  }

  /** Whether control may leave or enter an expression, which this pass does not follow. */
  private static boolean hasHiddenFlow(IASTFunctionDefinition function, IASTStatement statement) {
    return Syntax.find(function, IGNUASTCompoundStatementExpression.class).stream()
        .flatMap(expression -> Syntax.find(expression, IASTStatement.class).stream())
        .anyMatch(inner ->
            inner.equals(statement)
                || inner instanceof IASTGotoStatement
                || inner instanceof IASTBreakStatement
                || inner instanceof IASTContinueStatement);
  }

  private boolean before(@Nullable IASTStatement statement, boolean after, Jumps jumps) {
    if (statement == null) {
      return after;
    }
    if (after) {
      liveAfter.add(statement);
    }
    return transfer(statement, after, jumps) || (after && mayPrivatize.test(statement));
  }

  private boolean transfer(IASTStatement statement, boolean after, Jumps jumps) {
    return switch (statement) {
      case IASTCompoundStatement block -> {
        boolean live = after;
        for (IASTStatement inner : List.of(block.getStatements()).reversed()) {
          live = before(inner, live, jumps);
        }
        yield live;
      }
      case IASTExpressionStatement simple -> before(simple.getExpression(), after);
      case IASTIfStatement choice -> {
        boolean inThen = before(choice.getThenClause(), after, jumps);
        boolean inElse = before(choice.getElseClause(), after, jumps);
        yield before(choice.getConditionExpression(), inThen || inElse);
      }
      case IASTForStatement loop -> {
        boolean atStep = before(loop.getIterationExpression(), liveAtHead.contains(loop));
        boolean inBody = before(loop.getBody(), atStep, new Jumps(after, atStep));
        boolean atTest = note(loop, before(loop.getConditionExpression(), inBody || after));
        yield before(loop.getInitializerStatement(), atTest, jumps);
      }
      case IASTWhileStatement loop -> {
        boolean atTest = liveAtHead.contains(loop);
        boolean inBody = before(loop.getBody(), atTest, new Jumps(after, atTest));
        yield note(loop, before(loop.getCondition(), inBody || after));
      }
      case IASTDoStatement loop -> {
        boolean atTest = before(loop.getCondition(), after || liveAtHead.contains(loop));
        yield note(loop, before(loop.getBody(), atTest, new Jumps(after, atTest)));
      }
      case IASTSwitchStatement choice -> {
        before(choice.getBody(), after, new Jumps(after, jumps.atContinue()));
        yield before(choice.getControllerExpression(), after || liveAtHead.contains(choice));
      }
      case IASTCaseStatement _, IASTDefaultStatement _ ->
          note(
              Syntax.enclosing(statement, IASTSwitchStatement.class)
                  .map(IASTNode.class::cast)
                  .orElse(statement),
              after);
      case IASTLabelStatement label ->
          note(label, before(label.getNestedStatement(), after, jumps));
      case IASTGotoStatement jump ->
          !(jump.getName().resolveBinding() instanceof ILabel label)
              || liveAtHead.contains(label.getLabelStatement());
      case IASTBreakStatement _ -> jumps.atBreak();
      case IASTContinueStatement _ -> jumps.atContinue();
      case IASTReturnStatement _ -> uses.contains(statement);
      case IASTDeclarationStatement declaration ->
          uses.contains(statement) || (after && !declaresVariable(declaration));
      case IASTNullStatement _ -> after;
      default -> true;
    };
  }

  private boolean before(@Nullable IASTExpression expression, boolean after) {
    if (expression == null || !uses.contains(expression)) {
      return after;
    }
    return switch (Syntax.bare(expression)) {
      case IASTExpressionList list -> {
        boolean live = after;
        for (IASTExpression part : List.of(list.getExpressions()).reversed()) {
          live = before(part, live);
        }
        yield live;
      }
      case IASTBinaryExpression assignment
          when assignment.getOperator() == IASTBinaryExpression.op_assign ->
          Syntax.named(assignment.getOperand1()).equals(Optional.of(variable))
              ? before(assignment.getOperand2(), false)
              : uses.contains(assignment.getOperand1()) || before(assignment.getOperand2(), after);
      default -> true;
    };
  }

  private boolean declaresVariable(IASTDeclarationStatement statement) {
    return statement.getDeclaration() instanceof IASTSimpleDeclaration declaration
        && Arrays.stream(declaration.getDeclarators())
            .anyMatch(declarator -> variable.equals(Syntax.nameOf(declarator).resolveBinding()));
  }

  private boolean note(IASTNode head, boolean live) {
    if (live) {
      liveAtHead.add(head);
    }
    return live;
  }
}
