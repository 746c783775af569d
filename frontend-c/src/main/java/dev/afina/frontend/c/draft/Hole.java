package dev.afina.frontend.c.draft;

import dev.afina.frontend.c.parse.Token;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTExpression;

/**
 * A use of a loop counter in an opaque statement, where a refactoring may put another expression.
 *
 * @param uses the expressions that the token expands to: several or none in a macro's argument
 */
public record Hole(Token name, List<IASTExpression> uses) {
  public Hole {
    uses = List.copyOf(uses);
  }
}
