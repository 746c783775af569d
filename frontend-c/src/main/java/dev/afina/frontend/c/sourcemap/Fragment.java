package dev.afina.frontend.c.sourcemap;

import dev.afina.frontend.c.parse.Syntax;
import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/**
 * The smallest run of text that can be moved on its own: a statement with its pragmas, a macro with
 * all the statements that it expands to, or everything from an {@code #if} through its {@code
 * #endif}.
 *
 * @param statements those that are active in this build
 */
public record Fragment(int start, int end, List<IASTStatement> statements) {
  public Fragment {
    statements = List.copyOf(statements);
  }

  public boolean contains(int offset) {
    return start <= offset && offset < end;
  }

  /** Its statement, if it has exactly one and ends with it. */
  public Optional<IASTStatement> statement() {
    return statements.size() == 1 && Syntax.end(statements.getFirst()) == end
        ? Optional.of(statements.getFirst())
        : Optional.empty();
  }

  /** The syntax nodes of one kind in it, parents first. */
  public <T> List<T> find(Class<T> kind) {
    return statements.stream().flatMap(statement -> Syntax.find(statement, kind).stream()).toList();
  }
}
