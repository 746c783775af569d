package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.macro.Span;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Reads expressions and keeps the user's spelling. A macro is analysed by its expansion. It is
 * printed as written, with a hole wherever its text names a variable or an element.
 */
final class ExpressionReader {
  private final NestScope scope;
  private final Expansion expansion;
  private final Variables variables;
  private final Map<IVariable, Address> localPointers;
  private final Constants constants;
  private final Map<List<String>, List<List<IASTExpression>>> macroArguments = new HashMap<>();

  @SuppressWarnings("IdentityHashMapUsage") // Equal expressions can stand in different places.
  private final Map<Expr, IASTExpression> written = new IdentityHashMap<>();

  ExpressionReader(NestScope scope, Variables variables, Map<IVariable, Address> localPointers) {
    this.scope = scope;
    this.expansion = scope.expansion();
    this.variables = variables;
    this.localPointers = localPointers;
    this.constants = new Constants(scope, variables);
  }

  Expr read(IASTExpression node) {
    Expr value = read(node, _ -> true);
    if (expansion.isWrittenAs(node)) {
      written.putIfAbsent(value, node);
    }
    return value;
  }

  /** As {@link #read}, where a pointer may stand for a truth value. */
  Expr condition(IASTExpression node) {
    return new OperationReader(scope, variables, localPointers, this::read).truth(node);
  }

  /** By the spelling of each macro that was read, what each of its arguments expands to. */
  Map<List<String>, List<List<IASTExpression>>> macroArguments() {
    return Collections.unmodifiableMap(macroArguments);
  }

  /** By identity, the expressions that have source text of their own. */
  Map<Expr, IASTExpression> written() {
    return Collections.unmodifiableMap(written);
  }

  private Expr read(IASTExpression node, Predicate<Span> allowed) {
    return constants
        .read(node)
        .orElseGet(() -> asMacro(node, allowed).orElseGet(() -> operation(node, this::read)));
  }

  /** Empty if the operation is not from a macro, or if no text with holes can stand for it. */
  private Optional<Expr> asMacro(IASTExpression node, Predicate<Span> allowed) {
    List<Expansion.Piece> pieces =
        expansion.piecesOf(expansion.spanOf(node), allowed).orElse(List.of());
    if (pieces.stream().noneMatch(Expansion.Piece::isMacro)) {
      return Optional.empty();
    }
    Map<IASTExpression, Expr> parts = new LinkedHashMap<>();
    Expr meaning = meaning(node, parts);
    // A macro that expands to an accessor call must not be mistaken for an assignable one.
    if (meaning instanceof Expr.Parenthesized
        || pieces.stream()
            .filter(Expansion.Piece::isMacro)
            .allMatch(piece -> isInOperand(piece, node, parts.keySet()))) {
      return Optional.empty();
    }
    Span text = Expansion.textOf(pieces);
    MacroHoles finder = new MacroHoles(scope, node, text, parts);
    return finder
        .find()
        .map(holes -> {
          List<String> spelling = expansion.spelling(text, List.copyOf(holes.keySet()));
          macroArguments.put(spelling, holes.keySet().stream().map(finder::copiesOf).toList());
          return new Expr.Macro(
              enclosed(meaning, node),
              spelling,
              holes.values().stream().map(hole -> read(hole, MacroHoles.inside(text))).toList());
        });
  }

  private boolean isInOperand(
      Expansion.Piece piece, IASTExpression node, Set<IASTExpression> parts) {
    Stream<IASTNode> type =
        node instanceof IASTCastExpression cast ? Stream.of(cast.getTypeId()) : Stream.empty();
    return Stream.concat(type, parts.stream().filter(part -> !part.equals(node)))
        .anyMatch(operand -> expansion.spanOf(operand).contains(piece.expanded()));
  }

  /** Reads the expansion, and records each subexpression in {@code parts}, operands first. */
  private Expr meaning(IASTExpression node, Map<IASTExpression, Expr> parts) {
    Expr meaning =
        constants.read(node).orElseGet(() -> operation(node, operand -> meaning(operand, parts)));
    parts.put(node, meaning);
    return meaning;
  }

  private Expr operation(IASTExpression node, Function<IASTExpression, Expr> operand) {
    return new OperationReader(scope, variables, localPointers, operand).read(node);
  }

  /** Keeps the outer parentheses, since a printer takes a macro's precedence from its meaning. */
  private static Expr enclosed(Expr meaning, IASTExpression node) {
    return Syntax.isParenthesized(node) && !(meaning instanceof Expr.Access)
        ? new Expr.Parenthesized(meaning)
        : meaning;
  }
}
