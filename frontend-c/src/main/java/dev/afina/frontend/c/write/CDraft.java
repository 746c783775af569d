package dev.afina.frontend.c.write;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.c.config.BuildTest;
import dev.afina.frontend.c.config.NestTests;
import dev.afina.frontend.c.draft.Manuscript;
import dev.afina.frontend.c.draft.Touches;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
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
public final class CDraft implements EditableLoop {
  private final Nest nest;
  private final Manuscript manuscript;
  private final NestTests tests;
  private @Nullable Habits habits;

  private record Habits(Dialect dialect, Spacing spacing) {}

  public CDraft(Nest nest, Manuscript manuscript, NestTests tests) {
    this.nest = nest;
    this.manuscript = manuscript;
    this.tests = tests;
  }

  public NestTests tests() {
    return tests;
  }

  @Override
  public Nest nest() {
    return nest;
  }

  public Manuscript manuscript() {
    return manuscript;
  }

  public List<Edit> replacedBy(List<Node> nodes) {
    return new Rewriter(withPrelude(nodes), tests.of(nest, nodes)).edits();
  }

  /** {@code nodes}, preceded by the other assignments in the first clause of the loop. */
  private List<Node> withPrelude(List<Node> nodes) {
    List<Node> original = manuscript.translationOf(nest.root()).orElseThrow().nodes();
    return original.getFirst() instanceof Node.Block block
        ? List.of(
            resumed(nodes)
                .orElse(new Node.Block(replacingLast(block.body(), nodes), block.origin())))
        : replacingLast(original, nodes);
  }

  /**
   * Restores {@code for (; i < n; i++)}, without a copy of the first value, if the loop still has
   * that form.
   */
  private Optional<Node> resumed(List<Node> nodes) {
    Node.Loop root = nest.root();
    if (!(manuscript.root().getInitializerStatement() instanceof IASTNullStatement)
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
            Collections.disjoint(Touches.mentions(List.of(resumed)), Touches.reads(root.first())));
  }

  private static List<Node> replacingLast(List<Node> list, List<Node> nodes) {
    return Stream.concat(list.stream().limit(list.size() - 1), nodes.stream()).toList();
  }

  /**
   * Whether only blanks stand between the loop and the header of the statement whose body it is.
   */
  private boolean followsHead() {
    Token before = tokenBefore();
    return manuscript.file().source().owns(before.start(), before.end())
        && (before.is(")") || before.is("else") || before.is("do"))
        && manuscript
            .file()
            .source()
            .text()
            .substring(before.end(), manuscript.loops().getFirst().start())
            .isBlank();
  }

  private Token tokenBefore() {
    ParsedFile file = manuscript.file();
    return file.tokens().get(file.tokenIndex(manuscript.loops().getFirst().start()) - 1);
  }

  /** Writes one refactoring's result. */
  private final class Rewriter {
    private final ParsedFile file = manuscript.file();
    private final IASTForStatement root = manuscript.root();
    private final Style style = Style.of(file, root);
    private final Placement placement =
        Placement.of(
            file,
            root,
            manuscript.loops().getFirst().start(),
            manuscript.loops().getLast().end(),
            style);
    private final Comments comments = new Comments(manuscript, placement);
    private final List<Node> nodes;
    private final BuildTest test;
    private final UnusedCounters unused;
    private final List<String> onlySet;

    Rewriter(List<Node> nodes, BuildTest test) {
      this.nodes = nodes;
      this.test = test;
      this.unused = new UnusedCounters(manuscript, nest, nodes);
      this.onlySet = unused.onlySet();
    }

    List<Edit> edits() {
      // A dry run finds the comments whose statements are gone.
      if (!comments.isEmpty()) {
        write(new Lines(style, placement.indentation()));
        comments.startOver();
      }
      return test.isEmpty()
          ? Stream.concat(unused.removals().stream(), Stream.of(unguarded())).toList()
          : List.of(guarded());
    }

    private Edit unguarded() {
      boolean isBraced = placement.isSoleStatement() ? !isOneStatement() : leaksNames();
      if (isBraced && placement.isSoleStatement() && followsHead()) {
        Lines lines =
            new Lines(
                style, Style.indentationAt(file.source().text(), Syntax.start(root.getParent())));
        lines.openAfterHead();
        write(lines);
        lines.close();
        return file.source()
            .edit(tokenBefore().end(), placement.end(), lines.text() + placement.after());
      }
      Lines lines = new Lines(style, placement.indentation());
      lines.inBlockIf(isBraced, () -> write(lines));
      return placement.replacedBy(lines, file.source());
    }

    /** Writes the nodes for the builds that pass the guard, and the original for all others. */
    private Edit guarded() {
      Lines lines = new Lines(style, placement.indentation());
      boolean isBraced =
          placement.isSoleStatement() || (test.comparisons().isEmpty() && leaksNames());
      lines.inBlockIf(isBraced, () -> writeBesideOriginal(lines, isBraced ? 1 : 0));
      return placement.replacedBy(lines, file.source());
    }

    private void writeBesideOriginal(Lines lines, int depth) {
      BuildTestPrinter builds = new BuildTestPrinter(test, lines);
      builds.open();
      if (!test.comparisons().isEmpty()) {
        lines.open(builds.head(), true);
        write(lines);
        builds.openFallback();
        lines.addVerbatim(placement.original(), depth + 1);
        lines.close();
      } else {
        write(lines);
        // Avoid warnings of unused variables, whose declarations the original still needs.
        unused.names().forEach(name -> lines.add("(void)sizeof " + name + ";"));
        builds.directive("#else");
        lines.addVerbatim(placement.original(), depth);
        builds.directive("#endif");
      }
    }

    private void write(Lines lines) {
      // Finding the style may take the whole file, and an editor asks for many refactorings.
      if (habits == null) {
        habits = new Habits(Dialect.of(file, root), Spacing.of(file, root));
      }
      Set<String> taken = nest.surroundings().takenNames();
      new DraftPrinter(
              manuscript, nodes, taken, habits.dialect(), habits.spacing(), lines, comments)
          .print(nodes);
      onlySet.forEach(name -> lines.add("(void)" + name + ";"));
      comments.writeStrays(0, Integer.MAX_VALUE, lines);
    }

    /** Whether the nodes need no braces as a body. An else must not end up with the wrong if. */
    private boolean isOneStatement() {
      boolean isInIf =
          Syntax.outwards(manuscript.root())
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
      boolean mayDeclare = manuscript.file().compiler().isC99() && !tokenBefore().is(":");
      return nodes.stream()
          .filter(DraftPrinter::declares)
          .anyMatch(node ->
              !mayDeclare
                  || !(node instanceof Node.Declare declare)
                  || nest.surroundings()
                      .takenNames()
                      .contains(declare.variable().name().toLowerCase(Locale.ROOT)));
    }
  }
}
