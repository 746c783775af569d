package dev.afina.frontend.c.draft;

import dev.afina.ir.Variable;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * A pointer that is declared at the top of a loop's body. The IR has its value in place of its
 * uses.
 *
 * @param operands the variables from which it is computed
 */
public record LocalPointer(IVariable variable, Passage declaration, Set<Variable> operands) {
  public LocalPointer {
    operands = Set.copyOf(operands);
  }
}
