package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.ir.MissedReason;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorFunctionStyleMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Refuses code whose macros hide a loop, cannot be traced, or expand to nothing in this build. */
record MacroCheck(NestScope scope) {

  void checkNest(IASTStatement root) {
    for (IASTForStatement loop : Syntax.find(root, IASTForStatement.class)) {
      if (scope.file().startsWithMacro(loop)) {
        throw scope.refuse(MissedReason.LOOP_IN_MACRO, loop);
      }
    }
    if (!scope.expansion().isWrittenAs(root)) {
      throw scope.refuse(MissedReason.LOOP_IN_MACRO, root);
    }
    checkBefore(root);
    check(root, Syntax.start(root), Syntax.end(root));
  }

  /** An empty macro just before a loop may be a pragma in another build. */
  void checkBefore(IASTStatement loop) {
    Token before = scope.file().tokens().get(scope.file().tokenIndex(Syntax.start(loop)) - 1);
    var use = scope.file().macroUses().floorEntry(before.start());
    if (use != null
        && Syntax.end(use.getValue()) == before.end()
        && Expansion.isEmpty(use.getValue())) {
      throw scope.refuse(MissedReason.EMPTY_MACRO, use.getValue());
    }
  }

  /** Checks the names in {@code part}, and the macros between two offsets. */
  void check(IASTNode part, int start, int end) {
    for (IASTIdExpression id : Syntax.find(part, IASTIdExpression.class)) {
      if (!scope.expansion().agreesOn(id.getName())) {
        throw scope.refuse(MissedReason.UNTRACED_MACRO, id);
      }
    }
    for (IASTPreprocessorMacroExpansion use :
        scope.file().macroUses().subMap(start, end).values()) {
      if (Expansion.isEmpty(use) && !isInDeclaration(use)) {
        throw scope.refuse(MissedReason.EMPTY_MACRO, use);
      }
    }
  }

  /** An empty macro in a declaration is taken for a qualifier that this compiler lacks. */
  private boolean isInDeclaration(IASTPreprocessorMacroExpansion use) {
    return !(use.getMacroDefinition() instanceof IASTPreprocessorFunctionStyleMacroDefinition)
        && scope.code().stream()
            .flatMap(loop -> Syntax.find(loop, IASTDeclarator.class).stream())
            .anyMatch(declarator ->
                Syntax.start(declarator.getParent()) < Syntax.start(use)
                    && Syntax.start(use) < Syntax.start(Syntax.nameOf(declarator)));
  }
}
