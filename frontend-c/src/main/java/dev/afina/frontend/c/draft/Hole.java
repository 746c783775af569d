package dev.afina.frontend.c.draft;

import dev.afina.frontend.c.parse.Token;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTExpression;

/**
 * A counter's name in the text of an opaque statement.
 *
 * @param uses the expressions that it gives: several in a macro's argument, or none if it is
 *     dropped
 */
public record Hole(Token name, List<IASTExpression> uses) {
  public Hole {
    uses = List.copyOf(uses);
  }
}
