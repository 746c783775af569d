package dev.afina.frontend.c.write;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.c.guard.BuildGuard;
import dev.afina.frontend.c.guard.NestGuards;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.transform.Build;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTNullStatement;
import org.jspecify.annotations.Nullable;

/** Writes a refactoring's result in place of the author's loops. */
public final class CEditableLoop implements EditableLoop {
  private final Nest nest;
  private final SourceMap sourceMap;
  private final NestGuards guards;
  private @Nullable Conventions conventions;

  private record Conventions(Dialect dialect, Spacing spacing) {}

  public CEditableLoop(Nest nest, SourceMap sourceMap, NestGuards guards) {
    this.nest = nest;
    this.sourceMap = sourceMap;
    this.guards = guards;
  }

  public NestGuards guards() {
    return guards;
  }

  @Override
  public Nest nest() {
    return nest;
  }

  public SourceMap sourceMap() {
    return sourceMap;
  }

  @Override
  public List<Edit> replacedBy(List<Node> nodes) {
    return new Rewriter(withPrelude(nodes), guards.of(nest, nodes)).edits();
  }

  /** {@code nodes}, preceded by the other assignments in the first clause of the loop. */
  private List<Node> withPrelude(List<Node> nodes) {
    List<Node> original = sourceMap.translationOf(nest.root()).orElseThrow().nodes();
    return original.getFirst() instanceof Node.Block block
        ? List.of(
            resumed(nodes)
                .orElse(new Node.Block(replacingLast(block.body(), nodes), block.origin())))
        : replacingLast(original, nodes);
  }

  /** Restores {@code for (; i < n; i++)} if the loop still fits it, to save a copy of i. */
  private Optional<Node> resumed(List<Node> nodes) {
    Node.Loop root = nest.root();
    if (!(sourceMap.root().getInitializerStatement() instanceof IASTNullStatement)
        || nodes.size() != 1
        || !(nodes.getFirst() instanceof Node.Loop loop)
        || !loop.counter().equals(root.counter())
        || !loop.first().equals(root.first())
        || loop.execution().threads() != Execution.Threads.NONE) {
      return Optional.empty();
    }
    Node resumed =
        loop.withRange(Expr.Access.of(loop.counter()), loop.bound(), loop.limit(), loop.step());
    return Optional.of(resumed)
        .filter(_ ->
            Collections.disjoint(
                VariableSets.mentions(List.of(resumed)), VariableSets.reads(root.first())));
  }

  private static List<Node> replacingLast(List<Node> list, List<Node> nodes) {
    return Build.joined(list.subList(0, list.size() - 1), nodes);
  }

  /** Whether only blanks stand between the loop and the header of its parent statement. */
  private boolean followsHead() {
    Token before = tokenBefore();
    return sourceMap.file().source().owns(before.start(), before.end())
        && (before.is(")") || before.is("else") || before.is("do"))
        && sourceMap.file().text().substring(before.end(), sourceMap.start()).isBlank();
  }

  private Token tokenBefore() {
    ParsedFile file = sourceMap.file();
    return file.tokens().get(file.tokenIndex(sourceMap.start()) - 1);
  }

  /** Writes one refactoring's result. */
  private final class Rewriter {
    private final ParsedFile file = sourceMap.file();
    private final IASTForStatement root = sourceMap.root();
    private final Style style = Style.of(file, root);
    private final Placement placement =
        Placement.of(
            file.text(),
            NestText.Extent.of(root, sourceMap.start(), sourceMap.loops().getLast().end()),
            style);
    private final Comments comments = new Comments(sourceMap, placement);
    private final List<Node> nodes;
    private final BuildGuard guard;
    private final UnusedCounters unused;
    private final List<String> onlySet;

    Rewriter(List<Node> nodes, BuildGuard guard) {
      this.nodes = nodes;
      this.guard = guard;
      this.unused = new UnusedCounters(sourceMap, nest, nodes);
      this.onlySet = unused.onlySet();
    }

    List<Edit> edits() {
      // A dry run finds the comments whose statements are gone.
      if (!comments.isEmpty()) {
        write(new LineWriter(style, placement.indentation()));
        comments.startOver();
      }
      return guard.isEmpty()
          ? Stream.concat(unused.removals().stream(), Stream.of(unguarded())).toList()
          : List.of(guarded());
    }

    private Edit unguarded() {
      boolean isBraced = placement.isSoleStatement() ? !isOneStatement() : leaksNames();
      if (isBraced && placement.isSoleStatement() && followsHead()) {
        LineWriter lines =
            new LineWriter(style, Style.indentationAt(file.text(), Syntax.start(root.getParent())));
        lines.openAfterHead();
        write(lines);
        lines.close();
        return file.source()
            .edit(tokenBefore().end(), placement.end(), lines.text() + placement.after());
      }
      LineWriter lines = new LineWriter(style, placement.indentation());
      lines.inBlockIf(isBraced, () -> write(lines));
      return placement.replacedBy(lines, file.source());
    }

    /** Writes the nodes for the builds that pass the guard, and the original for all others. */
    private Edit guarded() {
      LineWriter lines = new LineWriter(style, placement.indentation());
      boolean isBraced =
          placement.isSoleStatement() || (guard.comparisons().isEmpty() && leaksNames());
      lines.inBlockIf(isBraced, () -> writeBesideOriginal(lines, isBraced ? 1 : 0));
      return placement.replacedBy(lines, file.source());
    }

    private void writeBesideOriginal(LineWriter lines, int depth) {
      BuildGuardPrinter guardPrinter = new BuildGuardPrinter(guard, lines);
      guardPrinter.open();
      if (!guard.comparisons().isEmpty()) {
        lines.open(guardPrinter.head(), true);
        write(lines);
        guardPrinter.openFallback();
        lines.addVerbatim(placement.original(), depth + 1);
        lines.close();
      } else {
        write(lines);
        // Avoid warnings of unused variables, whose declarations the original still needs.
        unused.names().forEach(name -> lines.add("(void)sizeof " + name + ";"));
        guardPrinter.directive("#else");
        lines.addVerbatim(placement.original(), depth);
        guardPrinter.directive("#endif");
      }
    }

    private void write(LineWriter lines) {
      // Finding the style may take the whole file, and an editor asks for many refactorings.
      if (conventions == null) {
        conventions = new Conventions(Dialect.of(file, root), Spacing.of(file, root));
      }
      Set<String> taken = nest.surroundings().takenNames();
      new RefactoringPrinter(
              sourceMap,
              nodes,
              taken,
              conventions.dialect(),
              conventions.spacing(),
              lines,
              comments)
          .print(nodes);
      onlySet.forEach(name -> lines.add("(void)" + name + ";"));
      comments.writeOrphans(0, Integer.MAX_VALUE, lines);
    }

    /** Whether the nodes need no braces as a body. An else must not end up with the wrong if. */
    private boolean isOneStatement() {
      boolean isInIf =
          Syntax.outwards(sourceMap.root())
              .takeWhile(outer -> !(outer instanceof IASTCompoundStatement))
              .anyMatch(IASTIfStatement.class::isInstance);
      return nodes.size() == 1
          && onlySet.isEmpty()
          && (nodes.getFirst() instanceof Node.Loop || nodes.getFirst() instanceof Node.Block)
          && !(isInIf
              && nodes
                  .getFirst()
                  .walk()
                  .anyMatch(node -> node instanceof Node.If || node instanceof Node.Opaque));
    }

    /** Whether the nodes declare a name that the enclosing block cannot take. */
    private boolean leaksNames() {
      boolean mayDeclare = sourceMap.file().compiler().isC99() && !tokenBefore().is(":");
      return nodes.stream()
          .filter(RefactoringPrinter::declares)
          .anyMatch(node ->
              !mayDeclare
                  || !(node instanceof Node.Declare declare)
                  || nest.surroundings()
                      .takenNames()
                      .contains(declare.variable().name().toLowerCase(Locale.ROOT)));
    }
  }
}
