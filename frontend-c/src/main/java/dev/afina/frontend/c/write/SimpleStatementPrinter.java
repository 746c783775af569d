package dev.afina.frontend.c.write;

import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.Declarations;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.SourceMap.Translation;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Prints the assignments, declarations and opaque statements in a refactoring's result. */
final class SimpleStatementPrinter {
  private final SourceMap sourceMap;
  private final SourceCopier copier;
  private final ExpressionPrinter expressions;
  private final NameAllocator names;
  private final Dialect dialect;
  private final Set<Variable> reassigned;

  /** A printer for the statements in {@code all}. */
  SimpleStatementPrinter(
      SourceMap sourceMap,
      SourceCopier copier,
      ExpressionPrinter expressions,
      NameAllocator names,
      Dialect dialect,
      List<Node> all) {
    this.sourceMap = sourceMap;
    this.copier = copier;
    this.expressions = expressions;
    this.names = names;
    this.dialect = dialect;
    this.reassigned =
        all.stream()
            .flatMap(Node::walk)
            .filter(node -> node instanceof Node.Assign || node instanceof Node.Opaque)
            .flatMap(node -> VariableSets.stores(List.of(node)).stream())
            .collect(Collectors.toCollection(HashSet::new));
    Uses.opaques(all).map(this::fragmentOf).forEach(fragment -> names.need(outerNamesIn(fragment)));
  }

  private Fragment fragmentOf(Node node) {
    return sourceMap.translationOf(node).orElseThrow().fragment();
  }

  /** The names in {@code fragment} that are declared outside the loop. */
  private List<String> outerNamesIn(Fragment fragment) {
    Set<IBinding> inner =
        sourceMap.loops().stream()
            .flatMap(loop -> declaredIn(loop).stream())
            .map(IASTName::resolveBinding)
            .collect(Collectors.toSet());
    return fragment.find(IASTIdExpression.class).stream()
        .map(IASTIdExpression::getName)
        .filter(name -> !inner.contains(name.resolveBinding()))
        .map(IASTName::toString)
        .toList();
  }

  private static List<IASTName> declaredIn(Fragment fragment) {
    return fragment.find(IASTName.class).stream().filter(Declarations::declares).toList();
  }

  Doc assignment(Node.Assign assign) {
    Optional<Node.Assign> old = sourceMap.originalOf(assign, Node.Assign.class);
    Optional<Doc> revised =
        old.filter(same -> same.update().equals(assign.update()))
            .flatMap(same -> revised(same, assign, List.of()));
    return revised
        .or(() -> asStep(assign))
        .orElseGet(() ->
            expressions.assignment(
                assign,
                target -> copier.revised(old.map(Node.Assign::target), target),
                value -> copier.revised(old.map(Node.Assign::value), value)));
  }

  /** Prints {@code i = i + 1}, or what was a loop's third clause, as {@code i++}. */
  private Optional<Doc> asStep(Node.Assign assign) {
    Expr target = assign.target();
    Expr value =
        assign
            .update()
            .<Expr>map(update -> new Expr.Binary(update, target, assign.value(), target.type()))
            .orElse(assign.value());
    return target instanceof Expr.Access(Variable counter, _)
            && counter.rank() == 0
            && counter.home() != Variable.Home.REACHED
            && counter.type().isInteger()
            && value instanceof Expr.Binary(Operator operator, Expr left, Expr right, _)
            && (operator == Operator.ADD || operator == Operator.SUBTRACT)
            && left.equals(target)
            && right instanceof Expr.IntegerLiteral(long amount, _)
            && amount == 1
        ? Optional.of(
            expressions.print(target).between("", operator == Operator.ADD ? "++;" : "--;"))
        : Optional.empty();
  }

  /** Whether the author's declaration can be copied here unchanged. */
  boolean keepsDeclaration(Node.Declare declare) {
    return !names.isVisible(declare.variable().name()) && !becomesVariable(declare);
  }

  private boolean becomesVariable(Node.Declare declare) {
    return reassigned.contains(declare.variable())
        && declaredIn(fragmentOf(declare)).stream()
            .anyMatch(name ->
                name.resolveBinding() instanceof IVariable old && CTypes.isConstant(old.getType()));
  }

  /** Records the variable of a declaration whose text was copied. */
  void noteDeclared(Node node) {
    if (node instanceof Node.Declare declare) {
      names.declare(declare.variable());
    }
  }

  Doc declaration(Node.Declare declare) {
    Variable variable = declare.variable();
    Optional<Node.Declare> old = sourceMap.originalOf(declare, Node.Declare.class);
    String name = names.declare(variable);
    Optional<Doc> revised =
        old.filter(same ->
                same.variable().type().equals(variable.type())
                    && same.initial().isPresent() == declare.initial().isPresent()
                    && declaredIn(fragmentOf(same)).size() == 1
                    && !becomesVariable(declare))
            .flatMap(same -> {
              IASTName written = declaredIn(fragmentOf(same)).getFirst();
              return revised(
                      same,
                      declare,
                      List.of(new Edit(Syntax.start(written), Syntax.end(written), name)))
                  .filter(_ ->
                      written.getRawSignature().equals(written.toString()) && !isInMacro(written));
            });
    if (revised.isPresent()) {
      return revised.get();
    }
    boolean isConstant = declare.initial().isPresent() && !reassigned.contains(variable);
    String head = dialect.declarator(declare, name, isConstant);
    return declare
        .initial()
        .map(value -> ExpressionPrinter.plain(value, variable.type()))
        .map(value ->
            copier.revised(old.flatMap(Node.Declare::initial), value).between(head + " = ", ";"))
        .orElse(Doc.of(head + ";"));
  }

  private boolean isInMacro(IASTName name) {
    var use = sourceMap.file().macroUses().floorEntry(Syntax.start(name));
    return use != null && Syntax.start(name) < Syntax.end(use.getValue());
  }

  /** The text of {@code old}, if it is a whole statement, with the expressions of {@code now}. */
  private Optional<Doc> revised(Node old, Node now, List<Edit> more) {
    Translation source = sourceMap.translationOf(old).orElseThrow();
    Fragment fragment = source.fragment();
    return fragment
        .statement()
        .filter(_ -> source.nodes().equals(List.of(old)))
        .flatMap(statement -> copier.changes(old.expressions(), now.expressions(), statement))
        .map(edits -> Stream.concat(more.stream(), edits.stream()).toList())
        .map(edits -> Doc.of(copier.copy(fragment.start(), fragment.end(), edits)));
  }

  Doc opaque(Node.Opaque opaque) {
    Translation source = sourceMap.translationOf(opaque).orElseThrow();
    Fragment fragment = source.fragment();
    List<Edit> edits = new ArrayList<>();
    for (int index = 0; index < source.holes().size(); index++) {
      edits.add(copier.filling(source.holes().get(index), opaque.holes().get(index)));
    }
    Set<String> filled =
        edits.stream()
            .flatMap(edit -> Lexer.tokens(edit.replacement()).stream())
            .map(Token::text)
            .collect(Collectors.toSet());
    Set<IASTNode> replaced =
        source.holes().stream().flatMap(hole -> hole.uses().stream()).collect(Collectors.toSet());
    fragment.statements().stream()
        .flatMap(statement -> copier.staleNames(statement, List.of()))
        .filter(name ->
            !replaced.contains(name.getParent())
                && !sourceMap.inlined().contains(name.resolveBinding()))
        .forEach(this::refuse);
    for (IASTName name : declaredIn(fragment)) {
      boolean outlives = !fragment.contains(Syntax.start(Declarations.scopeOf(name)));
      boolean captures =
          filled.contains(name.toString())
              && !opaque.holes().equals(source.nodes().getFirst().expressions());
      if (captures || (outlives && !names.reserve(name.toString()))) {
        refuse(name);
      }
    }
    return Doc.of(copier.copy(fragment.start(), fragment.end(), edits));
  }

  private void refuse(IASTName name) {
    throw MissedReason.NAME_CLASH.at(sourceMap.file().origin(name), name.toString());
  }
}
