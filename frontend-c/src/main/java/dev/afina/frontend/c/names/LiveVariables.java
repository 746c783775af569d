package dev.afina.frontend.c.names;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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

/** Caches one {@link Liveness} pass per variable, for all the loops of a file. */
public final class LiveVariables {
  private final ParsedFile file;
  private final Declarations declarations;
  private final Predicate<IASTStatement> mayPrivatize;
  private final Map<IVariable, Set<IASTNode>> loopsBeforeReads = new HashMap<>();
  private final Map<IASTNode, Boolean> hiddenJumps = new HashMap<>();

  /**
   * @param mayPrivatize selects the statements that may assign a private copy of a variable
   */
  public LiveVariables(FileFacts facts, Predicate<IASTStatement> mayPrivatize) {
    this.file = facts.file();
    this.declarations = facts.declarations();
    this.mayPrivatize = mayPrivatize;
  }

  /** {@code variable} must be a local of {@code function} whose address is not taken. */
  public boolean isLiveAfter(
      IASTStatement loop, IVariable variable, IASTFunctionDefinition function) {
    return Syntax.enclosing(loop, IGNUASTCompoundStatementExpression.class).isPresent()
        || hiddenJumps.computeIfAbsent(function, LiveVariables::hasHiddenJump)
        || loopsBeforeReads
            .computeIfAbsent(variable, _ -> new Liveness(variable).loopsBeforeReads(function))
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

  /** A backward data-flow pass that finds the loops after which a scalar may still be read. */
  private final class Liveness {

    private final IVariable variable;
    private final Set<IASTNode> uses = new HashSet<>();

    /** The loops after which, and the loop heads and labels at which, the variable is live. */
    private final Set<IASTNode> liveAfter = new HashSet<>();

    private final Set<IASTNode> liveAtHead = new HashSet<>();

    /** Whether the variable is live at the targets of {@code break} and {@code continue}. */
    private record Jumps(boolean atBreak, boolean atContinue) {}

    Liveness(IVariable variable) {
      this.variable = variable;
      declarations.usesOf(variable).forEach(use -> Syntax.outwards(use).forEach(uses::add));
    }

    /** The statements of {@code function} after which the variable is live. */
    Set<IASTNode> loopsBeforeReads(IASTFunctionDefinition function) {
      int known;
      do {
        known = liveAtHead.size();
        before(function.getBody(), false, new Jumps(false, false));
      } while (liveAtHead.size() > known);
      return liveAfter;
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
        case IASTCompoundStatement block -> block(block, after, jumps);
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

    /** Another build may lack the stores and jumps under an #if, so they kill no value. */
    private boolean block(IASTCompoundStatement block, boolean after, Jumps jumps) {
      boolean hasConditionals = block.isPartOfTranslationUnitFile() && file.hasConditionalIn(block);
      Deque<Boolean> atEndif = new ArrayDeque<>();
      boolean live = after;
      int next = hasConditionals ? Syntax.end(block) : 0;
      for (IASTStatement inner : List.of(block.getStatements()).reversed()) {
        if (hasConditionals && inner.isPartOfTranslationUnitFile()) {
          live = acrossDirectives(Syntax.end(inner), next, live, atEndif);
          next = Syntax.start(inner);
        }
        live = before(inner, live, jumps);
      }
      return hasConditionals ? acrossDirectives(Syntax.start(block), next, live, atEndif) : live;
    }

    private boolean acrossDirectives(int from, int to, boolean after, Deque<Boolean> atEndif) {
      boolean live = after;
      for (Token token : file.tokensBetween(Math.min(from, to), to).reversed()) {
        if (token.nesting() < 0) {
          atEndif.push(live);
        } else if (token.nesting() > 0 && !atEndif.isEmpty()) {
          live |= atEndif.pop();
        }
      }
      return live;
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
                : uses.contains(assignment.getOperand1())
                    || before(assignment.getOperand2(), after);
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
}
