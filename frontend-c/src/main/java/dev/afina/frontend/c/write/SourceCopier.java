package dev.afina.frontend.c.write;

import dev.afina.frontend.c.names.Declarations;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.SourceMap.Hole;
import dev.afina.frontend.c.sourcemap.SourceMap.LocalPointer;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;

/** Copies text from the author's file, and edits only the parts that a refactoring changed. */
final class SourceCopier {
  private static final Expr ANY_OPERAND = new Expr.BooleanLiteral(true);

  private final SourceMap sourceMap;
  private final String text;
  private final NameAllocator names;
  private final ExpressionPrinter expressions;
  private final Spacing spacing;
  private final Comments comments;

  /** The inlined pointers that are declared again in the scope being printed. */
  private final Set<IBinding> restored = new HashSet<>();

  SourceCopier(
      SourceMap sourceMap,
      NameAllocator names,
      ExpressionPrinter expressions,
      Spacing spacing,
      Comments comments) {
    this.sourceMap = sourceMap;
    this.text = sourceMap.file().text();
    this.names = names;
    this.expressions = expressions;
    this.spacing = spacing;
    this.comments = comments;
  }

  void restore(LocalPointer pointer) {
    restored.add(pointer.variable());
  }

  void forget(LocalPointer pointer) {
    restored.remove(pointer.variable());
  }

  /** The text between two offsets, after {@code edits}. */
  String copy(int start, int end, List<Edit> edits) {
    StringBuilder copy = new StringBuilder();
    int from = start;
    for (Edit edit : edits.stream().sorted(Comparator.comparingInt(Edit::start)).toList()) {
      comments.noteCopied(from, edit.start());
      copy.append(text, from, edit.start()).append(edit.replacement());
      from = edit.end();
    }
    comments.noteCopied(from, end);
    return copy.append(text, from, end).toString();
  }

  /** Whether each name that {@code edits} leave in {@code node} still means what it meant. */
  boolean isCurrent(IASTNode node, List<Edit> edits) {
    return staleNames(node, edits).noneMatch(_ -> true);
  }

  Stream<IASTName> staleNames(IASTNode node, List<Edit> edits) {
    List<IASTName> all = Syntax.find(node, IASTName.class);
    Set<IBinding> own =
        all.stream()
            .filter(Declarations::declares)
            .map(IASTName::resolveBinding)
            .collect(Collectors.toSet());
    return all.stream()
        .filter(name -> !own.contains(name.resolveBinding()) && isStale(name))
        .filter(name ->
            edits.stream()
                .noneMatch(
                    edit -> edit.start() <= Syntax.start(name) && Syntax.end(name) <= edit.end()));
  }

  private boolean isStale(IASTName name) {
    Variable variable = sourceMap.variables().get(name.resolveBinding());
    return (sourceMap.inlined().contains(name.resolveBinding())
            && !restored.contains(name.resolveBinding()))
        || (variable != null && !names.spellingOf(variable).getFirst().equals(name.toString()));
  }

  /** The text of {@code now}, reusing as much of the source text of {@code old} as possible. */
  Doc revised(Optional<Expr> old, Expr now) {
    IASTExpression node = old.map(sourceMap.written()::get).orElse(null);
    if (node == null) {
      return printed(now);
    }
    return Doc.of(
        copy(
            Syntax.start(node),
            Syntax.end(node),
            changes(old.get(), now, node, Precedence.CHOICE)));
  }

  /** {@code value} with the author's spacing, unless it is so long that it may need line breaks. */
  Doc printed(Expr value) {
    Doc doc = expressions.print(value);
    return doc.flat().length() > LineWriter.LEAST_ROOM
        ? doc
        : Doc.of(spacing.applied(doc.flat(), spacing.tightElsewhere()));
  }

  /** The edits within {@code whole} that turn each of {@code old} into its match in {@code now}. */
  Optional<List<Edit>> changes(List<Expr> old, List<Expr> now, IASTNode whole) {
    List<Edit> edits = new ArrayList<>();
    return collect(old, now, whole, edits) && isCurrent(whole, edits)
        ? Optional.of(edits)
        : Optional.empty();
  }

  private boolean collect(List<Expr> old, List<Expr> now, IASTNode whole, List<Edit> edits) {
    for (int index = 0; index < old.size(); index++) {
      Expr before = old.get(index);
      Expr after = now.get(index);
      IASTExpression node = sourceMap.written().get(before);
      if (node != null && Syntax.isWithin(node, whole) && !node.equals(whole)) {
        edits.addAll(
            !before.equals(after) && shedsParentheses(node, after, whole)
                ? List.of(replacing(node.getParent(), after))
                : changes(before, after, node, Precedence.neededAt(node)));
      } else if (!before.equals(after)
          && !(node == null
              && isSameOperation(before, after)
              && collect(before.operands(), after.operands(), whole, edits))) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@code node} has parentheses that are needless once a plain name replaces it. */
  private boolean shedsParentheses(IASTExpression node, Expr value, IASTNode whole) {
    IASTNode outer = node.getParent();
    return value instanceof Expr.Access access
        && access.subscripts().isEmpty()
        && Syntax.isParenthesized(outer)
        && Syntax.isWithin(outer, whole)
        && text.substring(Syntax.start(outer), Syntax.start(node)).strip().equals("(")
        && text.substring(Syntax.end(node), Syntax.end(outer)).strip().equals(")")
        && !Character.isJavaIdentifierPart(text.charAt(Syntax.start(outer) - 1))
        && !sourceMap.file().startsWithMacro(outer);
  }

  private Edit replacing(IASTNode node, Expr name) {
    return replacing(Syntax.start(node), Syntax.end(node), name, Precedence.PRIMARY, false);
  }

  /** Whether only the operands differ. Never for a macro or a minimum, which may repeat one. */
  private static boolean isSameOperation(Expr old, Expr now) {
    return !(old instanceof Expr.Macro || old instanceof Expr.Parenthesized)
        && !(old instanceof Expr.Binary && Precedence.of(old) == Precedence.CHOICE)
        && old.map(_ -> ANY_OPERAND).equals(now.map(_ -> ANY_OPERAND));
  }

  private List<Edit> changes(Expr old, Expr now, IASTExpression node, Precedence least) {
    if (old.equals(now) && isCurrent(node, List.of())) {
      return List.of();
    }
    boolean isSubscript = IASTArraySubscriptExpression.SUBSCRIPT.equals(node.getPropertyInParent());
    Expr value = isSubscript ? ExpressionPrinter.plain(now, now.type()) : now;
    return Optional.of(node)
        .filter(_ -> isSameOperation(old, now))
        .flatMap(_ -> changes(old.operands(), now.operands(), node))
        .orElseGet(() ->
            List.of(
                replacing(
                    Syntax.start(node),
                    Syntax.end(node),
                    value,
                    least,
                    Spacing.isInSubscript(node))));
  }

  /** The edit that puts {@code value} into {@code hole}. */
  Edit filling(Hole hole, Expr value) {
    Precedence least = Precedence.neededAt(hole.uses());
    return replacing(
        hole.name().start(),
        hole.name().end(),
        value,
        least,
        hole.uses().stream().anyMatch(Spacing::isInSubscript));
  }

  private Edit replacing(int start, int end, Expr value, Precedence least, boolean inSubscript) {
    String printed =
        spacing.applied(
            expressions.operand(ExpressionPrinter.plain(value, Type.INT), least).flat(),
            inSubscript ? spacing.tightInSubscripts() : spacing.tightElsewhere());
    boolean joins =
        "-+*/&".indexOf(text.charAt(start - 1)) >= 0 && "-*".indexOf(printed.charAt(0)) >= 0;
    return new Edit(start, end, joins ? "(" + printed + ")" : printed);
  }
}
