package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.SourceMap.LocalPointer;
import dev.afina.frontend.c.sourcemap.SourceMap.Translation;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.Effects;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Prints the result of a refactoring, reusing the author's text wherever it is still right. */
final class RefactoringPrinter {
  private final SourceMap sourceMap;
  private final ParsedFile file;
  private final LineWriter lines;
  private final Comments comments;
  private final Dialect dialect;
  private final NameAllocator names;
  private final ExpressionPrinter expressions;
  private final Spacing spacing;
  private final SourceCopier copier;
  private final SimpleStatementPrinter simple;

  /** A printer for the nodes in {@code all}, and for no others. */
  RefactoringPrinter(
      SourceMap sourceMap,
      List<Node> all,
      Set<String> takenNames,
      Dialect dialect,
      Spacing spacing,
      LineWriter lines,
      Comments comments) {
    this.sourceMap = sourceMap;
    this.file = sourceMap.file();
    this.lines = lines;
    this.comments = comments;
    this.dialect = dialect;
    this.names = new NameAllocator(all, takenNames);
    this.expressions = new ExpressionPrinter(dialect, names, sourceMap.macroArguments());
    this.spacing = spacing;
    this.copier = new SourceCopier(sourceMap, names, expressions, spacing, comments);
    this.simple = new SimpleStatementPrinter(sourceMap, copier, expressions, names, dialect, all);
  }

  static boolean declares(Node node) {
    return node instanceof Node.Declare
        || (node instanceof Node.Opaque opaque
            && opaque.effects().traits().contains(Effects.Trait.DECLARES));
  }

  void print(List<Node> nodes) {
    int index = 0;
    while (index < nodes.size()) {
      List<Node> rest = nodes.subList(index, nodes.size());
      // Before C99, declarations must come first in their block.
      if (!dialect.declaresInLoops()
          && index > 0
          && rest.getFirst() instanceof Node.Declare
          && !declares(nodes.get(index - 1))) {
        block(rest);
        return;
      }
      index += printFirst(rest, index == 0);
    }
  }

  /** Prints the leading nodes that make up one statement, and returns how many they are. */
  private int printFirst(List<Node> nodes, boolean opensList) {
    Translation source = sourceMap.translationOf(nodes.getFirst()).orElse(null);
    if (source == null) {
      print(nodes.getFirst());
      return 1;
    }
    Fragment fragment = source.fragment();
    if (nodes.getFirst().origin().equals(source.nodes().getFirst().origin())) {
      comments.writeAbove(fragment, opensList, lines);
    }
    int count = Math.min(source.nodes().size(), nodes.size());
    if (isUnchanged(source, nodes.subList(0, count))) {
      copy(fragment);
      source.nodes().forEach(simple::noteDeclared);
      return count;
    }
    print(nodes.getFirst());
    if (nodes.getFirst().origin().equals(source.nodes().getLast().origin())) {
      comments.writeTrailing(fragment.end(), lines);
    }
    return 1;
  }

  private void copy(Fragment fragment) {
    add(Doc.of(copier.copy(fragment.start(), fragment.end(), List.of())), fragment);
    comments.writeTrailing(fragment.end(), lines);
  }

  private boolean isUnchanged(Translation source, List<Node> nodes) {
    return source.nodes().equals(nodes)
        && !(nodes.getFirst() instanceof Node.Opaque)
        && source.fragment().statements().stream()
            .allMatch(statement -> copier.isCurrent(statement, List.of()))
        && nodes.stream()
            .allMatch(node ->
                switch (node) {
                  case Node.Declare declare -> simple.keepsDeclaration(declare);
                  case Node.Loop loop -> !names.isDeclared(loop.counter());
                  default -> true;
                });
  }

  private void print(Node node) {
    switch (node) {
      case Node.Loop loop -> loop(loop);
      case Node.If guard -> guard(guard);
      case Node.Block block -> block(block.body());
      case Node.Assign assign -> add(simple.assignment(assign), node);
      case Node.Declare declare -> add(simple.declaration(declare), node);
      case Node.Opaque opaque -> add(simple.opaque(opaque), node);
      case Node.Continue _ -> lines.add("continue;");
      case Node.Break _ -> lines.add("break;");
      case Node.Observe _ -> throw new IllegalArgumentException("no refactoring gives " + node);
    }
  }

  private void add(Doc statement, Node node) {
    sourceMap
        .translationOf(node)
        .ifPresentOrElse(source -> add(statement, source.fragment()), () -> lines.add(statement));
  }

  private void add(Doc statement, Fragment fragment) {
    if (statement.flat().contains("\n") || statement.flat().startsWith("#")) {
      int code =
          file.tokensBetween(fragment.start(), fragment.end()).stream()
              .filter(token -> !token.isDirective())
              .mapToInt(Token::start)
              .findFirst()
              .orElse(fragment.start());
      lines.addCopy(statement.flat(), indentationAt(fragment.start()), indentationAt(code));
    } else {
      lines.add(statement);
    }
  }

  private void block(List<Node> nodes) {
    lines.open();
    scope(nodes);
    lines.close();
  }

  private void scope(List<Node> nodes) {
    names.enter();
    print(nodes);
    names.leave();
  }

  private void loop(Node.Loop loop) {
    Variable counter = loop.counter();
    boolean declares = counter.home() == Variable.Home.NEST && !names.isDeclared(counter);
    if (declares && !dialect.declaresInLoops()) {
      block(List.of(new Node.Declare(counter, List.of(), Optional.empty()), loop));
      return;
    }
    // gcc ignores a hint on a loop whose test branches, and warns of that.
    if (hasHint(loop)
        && loop.limit().walk().anyMatch(part -> Precedence.of(part) == Precedence.CHOICE)
        && sourceMap
            .originalOf(loop, Node.Loop.class)
            .filter(old -> !old.limit().equals(loop.limit()))
            .isPresent()) {
      Variable end =
          Variable.scalar(
              -1, names.fresh(counter.name() + "_end"), loop.limit().type(), Variable.Home.NEST);
      block(
          List.of(
              new Node.Declare(end, List.of(), Optional.of(loop.limit())),
              loop.withRange(loop.first(), loop.bound(), Expr.Access.of(end), loop.step())));
      return;
    }
    names.enter();
    String name = declares ? names.declare(counter) : names.spellingOf(counter).getFirst();
    LoopHeaderPrinter head = new LoopHeaderPrinter(sourceMap, copier, expressions, spacing, loop);
    head.writePragmas(names, lines);
    String text = head.text(name, declares ? dialect.nameOf(counter.type()) + " " + name : name);
    body(loop, lines.shifted(text, indentationAt(Syntax.start(head.model()))), head.model());
    names.leave();
  }

  private boolean hasHint(Node.Loop loop) {
    Pragmas pragmas = sourceMap.pragmas();
    return sourceMap
        .statementOf(loop, IASTForStatement.class)
        .filter(old -> pragmas.depthAt(old) > 0 && !pragmas.governs(old))
        .isPresent();
  }

  private void body(Node.Loop loop, String head, IASTForStatement model) {
    Optional<IASTForStatement> own = sourceMap.statementOf(loop, IASTForStatement.class);
    IASTForStatement source = loopWithSameBody(loop, own).orElse(null);
    if (source != null) {
      String body = copier.copy(file.headEnd(source), Syntax.end(source), List.of());
      lines.add(head + lines.shifted(body, indentationAt(Syntax.start(source))));
      if (!isBraced(source.getBody())) {
        comments.writeTrailing(Syntax.end(source), lines);
      }
      return;
    }
    boolean isBare = !isBraced(model.getBody()) && isOneStatement(loop.body());
    lines.open(Doc.of(head), !isBare);
    int headEnd = lines.length();
    own.ifPresent(statement -> headComments(statement, statement.getBody()));
    loopScope(loop);
    own.filter(_ -> isBare).ifPresent(statement -> keepOnOneLine(statement.getBody(), headEnd));
    own.ifPresent(
        statement -> comments.writeOrphans(Syntax.start(statement), Syntax.end(statement), lines));
    lines.close();
  }

  /** Prints the body of {@code loop}, after the author's local pointers that it still uses. */
  private void loopScope(Node.Loop loop) {
    names.enter();
    Set<Variable> stores = VariableSets.stores(loop.body());
    Deque<LocalPointer> pointers = new ArrayDeque<>();
    for (LocalPointer pointer : sourceMap.pointers().getOrDefault(loop.origin(), List.of())) {
      if (pointer.operands().stream()
              .allMatch(operand ->
                  operand.rank() == 0
                      && !stores.contains(operand)
                      && (operand.home() != Variable.Home.NEST || names.isDeclared(operand)))
          && copier.isCurrent(pointer.declaration().statements().getFirst(), List.of())
          && names.reserve(pointer.variable().getName())) {
        copier.restore(pointer);
        pointers.push(pointer);
      }
    }
    int top = lines.length();
    print(loop.body());
    for (LocalPointer pointer : pointers) {
      copier.forget(pointer);
      if (lines.mentions(pointer.variable().getName(), top)) {
        lines.insertAt(
            top,
            () -> {
              comments.writeAbove(pointer.declaration(), true, lines);
              copy(pointer.declaration());
            });
      }
    }
    names.leave();
  }

  /** One of the author's loops whose body text can be reused unchanged for {@code loop}. */
  private Optional<IASTForStatement> loopWithSameBody(
      Node.Loop loop, Optional<IASTForStatement> own) {
    return Stream.concat(
            Stream.of(loop),
            sourceMap.translations().values().stream().flatMap(source -> source.nodes().stream()))
        .flatMap(node -> sourceMap.originalOf(node, Node.Loop.class).stream())
        .filter(old -> !old.body().isEmpty() && old.body().equals(loop.body()))
        .flatMap(old -> sourceMap.statementOf(old, IASTForStatement.class).stream())
        .filter(source ->
            copier.isCurrent(source.getBody(), List.of())
                && !LoopHeaderPrinter.addsToBody(source)
                && (own.equals(Optional.of(source))
                    || Stream.concat(own.stream(), Stream.of(source))
                        .noneMatch(this::hasHeadComment)))
        .findFirst();
  }

  private boolean hasHeadComment(IASTForStatement loop) {
    return comments.anyTrails(file.headEnd(loop))
        || comments.anyTrails(Syntax.start(loop.getBody()) + 1);
  }

  private void keepOnOneLine(IASTStatement oldBody, int headEnd) {
    if (!Style.startsLine(file.text(), Syntax.start(oldBody))) {
      lines.joinAt(headEnd);
    }
  }

  private void headComments(IASTStatement statement, IASTStatement body) {
    comments.writeTrailing(file.headEnd(statement), lines);
    if (isBraced(body)) {
      comments.writeTrailing(Syntax.start(body) + 1, lines);
    }
  }

  private void guard(Node.If guard) {
    boolean isBare = isBare(guard);
    lines.open(headOf(guard, ""), !isBare);
    int headEnd = lines.length();
    branch(guard);
    sourceMap
        .statementOf(guard, IASTIfStatement.class)
        .filter(_ -> isBare)
        .ifPresent(old -> keepOnOneLine(old.getThenClause(), headEnd));
    List<Node> rest = guard.whenFalse();
    while (rest.size() == 1 && rest.getFirst() instanceof Node.If next) {
      lines.reopen(headOf(next, "else "), !isBare);
      branch(next);
      rest = next.whenFalse();
    }
    if (!rest.isEmpty()) {
      lines.reopen(Doc.of("else"), !isBare);
      scope(rest);
    }
    lines.close();
  }

  private Doc headOf(Node.If guard, String before) {
    Optional<Expr> old = sourceMap.originalOf(guard, Node.If.class).map(Node.If::condition);
    int model =
        Syntax.start(sourceMap.statementOf(guard, IASTStatement.class).orElse(sourceMap.root()));
    List<Token> tokens = file.tokens().subList(file.tokenIndex(model), file.tokens().size());
    String keyword = tokens.get(0).end() == tokens.get(1).start() ? "if(" : "if (";
    Doc condition = copier.revised(old, guard.condition());
    return (condition instanceof Doc.Text(String text)
            ? Doc.of(lines.shifted(text, indentationAt(model)))
            : condition)
        .between(before + keyword, ")");
  }

  private void branch(Node.If guard) {
    sourceMap
        .statementOf(guard, IASTIfStatement.class)
        .ifPresent(statement -> headComments(statement, statement.getThenClause()));
    scope(guard.whenTrue());
  }

  /** Whether the author wrote no braces, and no branch needs any. */
  private boolean isBare(Node.If guard) {
    List<Node> rest = guard.whenFalse();
    return sourceMap
            .statementOf(guard, IASTIfStatement.class)
            .filter(old -> !isBraced(old.getThenClause()))
            .isPresent()
        && isSimple(guard.whenTrue())
        && (rest.isEmpty()
            || isSimple(rest)
            || (rest.size() == 1 && rest.getFirst() instanceof Node.If next && isBare(next)));
  }

  private boolean isOneStatement(List<Node> nodes) {
    return isSimple(nodes)
        || (nodes.size() == 1
            && (nodes.getFirst() instanceof Node.Loop || nodes.getFirst() instanceof Node.If));
  }

  private boolean isSimple(List<Node> nodes) {
    return nodes.size() == 1
        && switch (nodes.getFirst()) {
          case Node.Continue _, Node.Break _ -> true;
          case Node.Assign assign ->
              sourceMap.translationOf(assign).isEmpty()
                  || sourceMap.translationOf(assign).get().fragment().statements().getFirst()
                      instanceof IASTExpressionStatement;
          case Node.Opaque opaque ->
              sourceMap.statementOf(opaque, IASTExpressionStatement.class).isPresent();
          default -> false;
        };
  }

  private boolean isBraced(IASTStatement body) {
    return file.text().charAt(Syntax.start(body)) == '{';
  }

  private String indentationAt(int offset) {
    return Style.indentationAt(file.text(), offset);
  }
}
