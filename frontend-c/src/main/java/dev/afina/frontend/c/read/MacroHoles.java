package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.macro.Span;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;

/** Finds the holes of a macro invocation: the parts that a transformation may replace. */
final class MacroHoles {
  private final NestScope scope;
  private final Expansion expansion;
  private final IASTExpression root;
  private final Span text;
  private final Map<IASTExpression, Expr> parts;

  /** One node for each hole. {@link #copies} has all the nodes that the expansion made of them. */
  private final NavigableMap<Span, IASTExpression> holes =
      new TreeMap<>(Comparator.comparingInt(Span::first).thenComparingInt(Span::last));

  private final List<IASTExpression> copies = new ArrayList<>();

  /**
   * For {@code root}, which is written as {@code text}.
   *
   * @param parts the meanings of its subexpressions, operands before their operation
   */
  MacroHoles(NestScope scope, IASTExpression root, Span text, Map<IASTExpression, Expr> parts) {
    this.scope = scope;
    this.expansion = scope.expansion();
    this.root = root;
    this.text = text;
    this.parts = parts;
  }

  static Predicate<Span> inside(Span text) {
    return span -> text.contains(span) && !span.equals(text);
  }

  /** The holes in source order; empty if replacing them would miss a use of some variable. */
  Optional<NavigableMap<Span, IASTExpression>> find() {
    for (IASTExpression part : List.copyOf(parts.keySet()).reversed()) {
      if (variableAt(part).isPresent() && !isInHole(part)) {
        holeOf(part)
            .ifPresent(hole -> {
              holes.put(hole, part);
              copies.add(part);
            });
      }
    }
    return holes.keySet().stream().allMatch(this::standsOnlyForItsCopies) && !hidesWhatMayChange()
        ? Optional.of(holes)
        : Optional.empty();
  }

  /** The expressions that the macro makes of {@code hole}. */
  List<IASTExpression> copiesOf(Span hole) {
    return copies.stream().filter(copy -> holeOf(copy).equals(Optional.of(hole))).toList();
  }

  private Optional<Span> holeOf(IASTExpression part) {
    return expansion
        .piecesOf(expansion.spanOf(part), inside(text))
        .map(Expansion::textOf)
        .filter(inside(text));
  }

  /** Whether {@code hole} is never pasted, used as a field name, or part of another access. */
  private boolean standsOnlyForItsCopies(Span hole) {
    Span next = holes.higherKey(hole);
    List<Span> filled = copies.stream().map(expansion::spanOf).toList();
    return (next == null || hole.last() < next.first())
        && !expansion.isPasted(hole)
        && expansion
            .spanOf(root)
            .positions()
            .filter(at ->
                expansion.writtenAt(at).stream()
                    .anyMatch(origin -> hole.contains(new Span(origin, origin))))
            .allMatch(at -> filled.stream().anyMatch(copy -> copy.contains(new Span(at, at))));
  }

  /** Whether the macro's body names a counter, a local, or memory that a hole also stands for. */
  private boolean hidesWhatMayChange() {
    Set<Variable> memoryInHoles =
        parts.keySet().stream()
            .filter(this::isInHole)
            .flatMap(part -> variableAt(part).stream())
            .filter(variable -> variable.rank() > 0 || variable.home() == Variable.Home.REACHED)
            .collect(Collectors.toSet());
    return Syntax.find(root, IASTIdExpression.class).stream()
            .anyMatch(id -> !isInHole(id) && scope.changes(id.getName().resolveBinding()))
        || parts.keySet().stream()
            .anyMatch(part ->
                !isInHole(part) && variableAt(part).filter(memoryInHoles::contains).isPresent());
  }

  private boolean isInHole(IASTExpression part) {
    return copies.stream().anyMatch(copy -> Syntax.isWithin(part, copy));
  }

  private Optional<Variable> variableAt(IASTExpression part) {
    return !Syntax.isParenthesized(part)
            && parts.get(part) instanceof Expr.Access access
            && access.variable().home() != Variable.Home.CONSTANT
        ? Optional.of(access.variable())
        : Optional.empty();
  }
}
