package dev.afina.frontend.c.sourcemap;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Maps the nodes of an editable loop back to the author's text.
 *
 * @param loops the fragments that are replaced
 * @param translations by the origins of their outermost nodes
 * @param written by identity, the expressions that have source text of their own
 * @param variables the scalars of the loop, by their declarations
 * @param inlined the local pointers that the IR has replaced with their values
 * @param pointers those of them that can be declared again, by the origins of their loops
 * @param macroArguments by the spelling of a macro, what each of its arguments expands to
 */
public record SourceMap(
    ParsedFile file,
    Pragmas pragmas,
    List<Fragment> loops,
    Map<Origin, Translation> translations,
    Map<Expr, IASTExpression> written,
    Map<IBinding, Variable> variables,
    Set<IBinding> inlined,
    Map<Origin, List<LocalPointer>> pointers,
    Map<List<String>, List<List<IASTExpression>>> macroArguments) {
  public IASTForStatement root() {
    return (IASTForStatement) loops.getFirst().statements().getFirst();
  }

  /** The offset at which the replaced text starts. */
  public int start() {
    return loops.getFirst().start();
  }

  public Optional<Translation> translationOf(Node node) {
    return Optional.ofNullable(translations.get(node.origin()));
  }

  /** The author's node that {@code node} was derived from. */
  public <T extends Node> Optional<T> originalOf(Node node, Class<T> kind) {
    return translationOf(node).stream()
        .flatMap(translation -> translation.nodes().stream())
        .flatMap(Node::walk)
        .filter(original -> kind.isInstance(original) && original.origin().equals(node.origin()))
        .map(kind::cast)
        .findFirst();
  }

  /** The statement that {@code node} was derived from, unless it comes from a macro. */
  public <T extends IASTStatement> Optional<T> statementOf(Node node, Class<T> kind) {
    return translationOf(node)
        .flatMap(translation -> translation.fragment().statement())
        .filter(statement -> kind.isInstance(statement) && !file.startsWithMacro(statement))
        .map(kind::cast);
  }

  /**
   * A fragment and the nodes that it was translated to.
   *
   * @param holes the uses of loop counters, if it is an opaque statement
   */
  public record Translation(Fragment fragment, List<Node> nodes, List<Hole> holes) {
    public Translation {
      nodes = List.copyOf(nodes);
      holes = List.copyOf(holes);
    }
  }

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

  /**
   * A pointer that is declared at the top of a loop's body. The IR has its value in place of its
   * uses.
   *
   * @param operands the variables from which it is computed
   */
  public record LocalPointer(IVariable variable, Fragment declaration, Set<Variable> operands) {
    public LocalPointer {
      operands = Set.copyOf(operands);
    }
  }
}
