package dev.afina.frontend.c.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.jspecify.annotations.Nullable;

/** Prints the header of a refactored loop: its pragmas and its three clauses. */
final class LoopHeaderPrinter {
  private final SourceMap sourceMap;
  private final Pragmas pragmas;
  private final SourceCopier copier;
  private final ExpressionPrinter expressions;
  private final Spacing spacing;
  private final Node.Loop loop;
  private final Node.@Nullable Loop original;

  /** The author's loop that this one was derived from, or else the one whose layout it copies. */
  private final IASTForStatement model;

  LoopHeaderPrinter(
      SourceMap sourceMap,
      SourceCopier copier,
      ExpressionPrinter expressions,
      Spacing spacing,
      Node.Loop loop) {
    this.sourceMap = sourceMap;
    this.pragmas = sourceMap.pragmas();
    this.copier = copier;
    this.expressions = expressions;
    this.spacing = spacing;
    this.loop = loop;
    this.original = sourceMap.originalOf(loop, Node.Loop.class).orElse(null);
    this.model = sourceMap.statementOf(loop, IASTForStatement.class).orElse(sourceMap.root());
  }

  /** The header, with the counter called {@code name} and initialized as {@code declarator}. */
  String text(String name, String declarator) {
    ParsedFile file = sourceMap.file();
    List<Token> tokens = file.tokensBetween(Syntax.start(model), file.headEnd(model));
    IASTExpression test = model.getConditionExpression();
    IASTExpression step = model.getIterationExpression();
    if (step == null) {
      return file.text().substring(Syntax.start(model), tokens.get(1).end())
          + String.join("; ", start(declarator), test(), step(name))
          + ")";
    }
    boolean isSameCounter =
        original != null
            && original.counter().equals(loop.counter())
            && name.equals(loop.counter().name());
    boolean isSameStep = isSameCounter && keeps(Node.Loop::step, step) && !addsToBody(model);
    boolean isSameStart = isSameCounter && keeps(Node.Loop::first, model.getInitializerStatement());
    boolean isSameTest =
        isSameCounter
            && keeps(Node.Loop::limit, test)
            && keeps(Node.Loop::bound, test)
            && (isPlain(test) || (isSameStart && isSameStep && !getsThreads()));
    List<Edit> edits = new ArrayList<>();
    if (!isSameStart || !setsOnly(declarator)) {
      int end = Syntax.end(model.getInitializerStatement()) - 1;
      edits.add(new Edit(tokens.get(2).start(), end, start(declarator)));
    }
    if (!isSameTest) {
      edits.add(new Edit(Syntax.start(test), Syntax.end(test), test()));
    }
    if (!isSameStep) {
      edits.add(new Edit(Syntax.start(step), Syntax.end(step), step(name)));
    }
    return original == null
        ? Comments.strippedFrom(
            copier.copy(tokens.getFirst().start(), tokens.getLast().end(), edits))
        : copier.copy(tokens.getFirst().start(), tokens.getLast().end(), edits);
  }

  /** Whether the header of {@code loop} holds assignments that the IR has moved into its body. */
  static boolean addsToBody(IASTForStatement loop) {
    return loop.getIterationExpression() == null
        || Syntax.find(loop.getIterationExpression(), IASTExpression.class).stream()
                .filter(part -> Syntax.target(part).isPresent())
                .count()
            > 1;
  }

  IASTForStatement model() {
    return model;
  }

  private boolean getsThreads() {
    Execution.Threads threads = loop.execution().threads();
    return threads == Execution.Threads.STATIC || threads == Execution.Threads.DYNAMIC;
  }

  /** Whether {@code test} compares the bare counter with the limit, as OpenMP demands. */
  private boolean isPlain(IASTExpression test) {
    return test instanceof IASTBinaryExpression order
        && order.getOperator() >= IASTBinaryExpression.op_lessThan
        && order.getOperator() <= IASTBinaryExpression.op_greaterEqual
        && Stream.of(order.getOperand1(), order.getOperand2())
            .anyMatch(side ->
                side instanceof IASTIdExpression id
                    && id.getName().toString().equals(loop.counter().name()));
  }

  private boolean keeps(Function<Node.Loop, Object> part, IASTNode clause) {
    return original != null
        && part.apply(original).equals(part.apply(loop))
        && copier.isCurrent(clause, List.of());
  }

  /** Whether the author's first clause sets only the counter, and declares it if this one must. */
  private boolean setsOnly(String declarator) {
    return sourceMap.translationOf(loop).orElseThrow().nodes().getFirst() instanceof Node.Loop
        && model.getInitializerStatement() instanceof IASTDeclarationStatement
            == declarator.contains(" ");
  }

  private boolean goesOn() {
    return loop.first().equals(Expr.Access.of(loop.counter()));
  }

  private String start(String declarator) {
    Expr first = ExpressionPrinter.plain(loop.first(), loop.counter().type());
    return goesOn() && loop.execution().threads() == Execution.Threads.NONE
        ? ""
        : spaced(expressions.print(first).between(declarator + " = ", ""));
  }

  private String test() {
    return spaced(
        expressions.print(
            new Expr.Binary(
                StatementPrinter.comparisonOf(loop),
                Expr.Access.of(loop.counter()),
                loop.limit(),
                Type.BOOLEAN)));
  }

  private String step(String name) {
    String step = spaced(expressions.step(name, loop.step()));
    boolean isPrefix =
        Syntax.isUnary(model.getIterationExpression(), IASTUnaryExpression.op_prefixIncr)
            || Syntax.isUnary(model.getIterationExpression(), IASTUnaryExpression.op_prefixDecr);
    return isPrefix ? step.replaceFirst("^(.*)(\\+\\+|--)$", "$2$1") : step;
  }

  private String spaced(Doc clause) {
    return spacing.applied(clause.flat(), spacing.tightInHeads());
  }

  /** Writes the author's pragmas if they still hold, or the one that the refactoring asks for. */
  void writePragmas(NameAllocator names, LineWriter lines) {
    Execution execution = loop.execution();
    boolean hasOwn = original != null && pragmas.startOf(model) < Syntax.start(model);
    if (getsThreads()) {
      // gcc accepts no other pragma beside OpenMP's, which implies ivdep anyway.
      if (hasOwn && !pragmas.executionOf(model).vector()) {
        throw pragmas.obstacleOn(model);
      }
      LoopPragma.of(loop, Directives.OPEN_MP, names).ifPresent(pragma -> lines.add(pragma, " \\"));
    } else if (original != null
        && hasOwn
        && execution.threads() == original.execution().threads()
        && (execution.vector() || !original.execution().vector())) {
      List<Edit> edits =
          pragmas.endOfOpenMp(model).stream()
              .mapToObj(
                  end -> new Edit(end, end, new Clauses(pragmas, model, original).addedFor(loop)))
              .toList();
      int start = pragmas.startOf(model);
      lines.addCopy(
          copier.copy(start, Syntax.start(model), edits).stripTrailing(),
          Style.indentationAt(sourceMap.file().text(), start));
    }
  }

  /** The clauses of the author's OpenMP directive on a loop, which was read as {@code original}. */
  private record Clauses(Pragmas pragmas, IASTForStatement statement, Node.Loop original) {
    /**
     * The clauses to add so that the directive can stand on {@code loop}.
     *
     * @throws dev.afina.ir.Refusal if its clauses would no longer fit
     */
    String addedFor(Node.Loop loop) {
      List<String> privates = pragmas.namesIn(statement, "private");
      Set<Variable> stores = VariableSets.stores(List.of(loop));
      Set<Variable> mentions = VariableSets.mentions(List.of(loop));
      boolean losesValue =
          mentions.stream()
              .anyMatch(
                  variable -> privates.contains(variable.name()) && !stores.contains(variable));
      boolean lacksSharing =
          pragmas.namesIn(statement, "default").contains("none")
              && !VariableSets.mentions(List.of(original))
                  .containsAll(
                      mentions.stream().filter(variable -> !isDeclaredIn(loop, variable)).toList());
      if (losesValue
          || lacksSharing
          || loop.first().equals(Expr.Access.of(loop.counter()))
          || !pragmas.namesIn(statement, "safelen").isEmpty()
          || !isCollapsible(loop, original, pragmas.depthAt(statement))) {
        throw pragmas.obstacleOn(statement);
      }
      List<String> more =
          Stream.concat(
                  loop.execution().privates().stream(),
                  Stream.concat(
                          innerCounters(loop),
                          Stream.of(original.counter()).filter(stores::contains))
                      .filter(counter -> innerCounters(original).noneMatch(counter::equals)))
              .filter(variable ->
                  variable.home() != Variable.Home.NEST && !variable.equals(loop.counter()))
              .map(Variable::name)
              .filter(name -> !privates.contains(name))
              .distinct()
              .toList();
      return more.isEmpty() ? "" : " private(" + String.join(", ", more) + ")";
    }

    private static boolean isDeclaredIn(Node.Loop loop, Variable variable) {
      return Uses.declarations(loop.body()).anyMatch(declare -> declare.variable().equals(variable))
          || Uses.loops(List.of(loop)).anyMatch(inner -> inner.counter().equals(variable));
    }

    private static Stream<Variable> innerCounters(Node.Loop loop) {
      return Uses.loops(loop.body()).map(Node.Loop::counter);
    }

    /** Whether {@code loop} still collapses the same loops that the author collapsed. */
    private static boolean isCollapsible(Node.Loop loop, Node.Loop old, int depth) {
      return depth <= 1
          || (loop.body().size() == 1
              && loop.body().getFirst() instanceof Node.Loop inner
              && old.body().getFirst() instanceof Node.Loop oldInner
              && inner.withBody(List.of()).equals(oldInner.withBody(List.of()))
              && isCollapsible(inner, oldInner, depth - 1));
    }
  }
}
