package dev.afina.frontend.c.read;

import dev.afina.frontend.c.parse.Syntax;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;
import org.eclipse.cdt.core.dom.ast.gnu.IGNUASTGotoStatement;

/** Finds the jumps into and out of a statement. */
final class Jumps {
  private Jumps() {}

  /** A label in {@code statement} that a jump from outside it may reach. */
  static Optional<IASTStatement> entryInto(IASTStatement statement) {
    return Syntax.find(statement, IASTStatement.class).stream()
        .filter(inner ->
            switch (inner) {
              case IASTCaseStatement _, IASTDefaultStatement _ ->
                  !isCaught(inner, statement, IASTSwitchStatement.class::isInstance);
              case IASTLabelStatement label -> isNamedOutside(label, statement);
              default -> false;
            })
        .findFirst();
  }

  /** A break in {@code statement} that leaves an enclosing loop. */
  static Optional<IASTBreakStatement> breakOutOf(IASTStatement statement) {
    return Syntax.find(statement, IASTBreakStatement.class).stream()
        .filter(jump ->
            !isCaught(
                jump, statement, outer -> repeats(outer) || outer instanceof IASTSwitchStatement))
        .findFirst();
  }

  static boolean leaves(IASTStatement statement) {
    return breakOutOf(statement).isPresent()
        || !Syntax.find(statement, IASTReturnStatement.class).isEmpty()
        || goesToLabel(statement);
  }

  static boolean goesToLabel(IASTStatement statement) {
    return Syntax.find(statement, IASTNode.class).stream()
        .anyMatch(part ->
            part instanceof IASTGotoStatement
                || part instanceof IGNUASTGotoStatement
                || (part instanceof IASTASMDeclaration && part.getRawSignature().contains("goto")));
  }

  static boolean continues(IASTStatement statement) {
    return Syntax.find(statement, IASTContinueStatement.class).stream()
        .anyMatch(jump -> !isCaught(jump, statement, Jumps::repeats));
  }

  private static boolean repeats(IASTNode node) {
    return Syntax.isLoop(node) || Syntax.runsOnce(node);
  }

  private static boolean isCaught(IASTNode jump, IASTNode within, Predicate<IASTNode> catches) {
    return Syntax.outwards(jump)
        .filter(catches)
        .limit(1)
        .anyMatch(target -> Syntax.isWithin(target, within));
  }

  private static boolean isNamedOutside(IASTLabelStatement label, IASTStatement statement) {
    IASTNode function = Syntax.functionOf(label);
    return Syntax.find(function, IASTName.class).stream()
        .anyMatch(name ->
            name.toString().equals(label.getName().toString())
                && !Syntax.isWithin(name, statement));
  }
}
