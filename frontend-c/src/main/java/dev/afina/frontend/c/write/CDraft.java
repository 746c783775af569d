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

  @Override
  public List<Edit> replacedBy(List<Node> nodes) {
    List<Node> all = withPrelude(nodes);
    BuildTest test = tests.of(nest, nodes);
    List<Edit> removals =
        test.isEmpty() ? new UnusedCounters(manuscript).after(nest, all) : List.of();
    return Stream.concat(removals.stream(), Stream.of(replacement(all, test))).toList();
  }

  private Edit replacement(List<Node> all, BuildTest test) {
    ParsedFile file = manuscript.file();
    IASTForStatement root = manuscript.root();
    Style style = Style.of(file, root);
    Placement placement =
        Placement.of(
            file,
            root,
            manuscript.loops().getFirst().start(),
            manuscript.loops().getLast().end(),
            style);
    boolean isBraced = placement.isSoleStatement() ? !isOneStatement(all) : leaksNames(all);

    // A dry run finds the comments whose statements are gone.
    Comments comments = new Comments(manuscript, placement);
    if (!comments.isEmpty()) {
      write(all, new Lines(style, placement.indentation()), comments);
      comments.startOver();
    }

    if (!test.isEmpty()) {
      Lines lines = new Lines(style, placement.indentation());
      writeBesideOriginal(all, test, placement, lines, comments);
      return placement.replacedBy(lines, file.source());
    }
    if (isBraced && placement.isSoleStatement() && followsHead()) {
      int headEnd = tokenBefore().end();
      Lines lines =
          new Lines(
              style, Style.indentationAt(file.source().text(), Syntax.start(root.getParent())));
      lines.openAfterHead();
      write(all, lines, comments);
      lines.close();
      return file.source().edit(headEnd, placement.end(), lines.text() + placement.after());
    }
    Lines lines = new Lines(style, placement.indentation());
    if (isBraced) {
      lines.open();
    }
    write(all, lines, comments);
    if (isBraced) {
      lines.close();
    }
    return placement.replacedBy(lines, file.source());
  }

  /** Writes {@code nodes} for the builds that pass the guard, and the original for all others. */
  private void writeBesideOriginal(
      List<Node> nodes, BuildTest test, Placement placement, Lines lines, Comments comments) {
    BuildTestPrinter builds = new BuildTestPrinter(test, lines);
    boolean compares = !test.comparisons().isEmpty();
    boolean isBraced = placement.isSoleStatement() || (!compares && leaksNames(nodes));
    int depth = isBraced ? 1 : 0;
    if (isBraced) {
      lines.open();
    }
    builds.open();
    if (compares) {
      lines.open(builds.head(), true);
      write(nodes, lines, comments);
      builds.openFallback();
      lines.addVerbatim(placement.original(), depth + 1);
      lines.close();
    } else {
      write(nodes, lines, comments);
      // Avoid warnings of unused variables, whose declarations the original still needs.
      new UnusedCounters(manuscript)
          .namesAfter(nest, nodes)
          .forEach(name -> lines.add("(void)sizeof " + name + ";"));
      builds.directive("#else");
      lines.addVerbatim(placement.original(), depth);
      builds.directive("#endif");
    }
    if (isBraced) {
      lines.close();
    }
  }

  private void write(List<Node> nodes, Lines lines, Comments comments) {
    // Cached: finding the style may take the whole file, and an editor asks for many refactorings.
    if (habits == null) {
      habits =
          new Habits(
              Dialect.of(manuscript.file(), manuscript.root()),
              Spacing.of(manuscript.file(), manuscript.root()));
    }
    Set<String> taken = nest.surroundings().takenNames();
    new DraftPrinter(manuscript, nodes, taken, habits.dialect(), habits.spacing(), lines, comments)
        .print(nodes);
    new UnusedCounters(manuscript)
        .onlySet(nest, nodes)
        .forEach(name -> lines.add("(void)" + name + ";"));
    comments.writeStrays(0, Integer.MAX_VALUE, lines);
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

  /** Whether {@code nodes} need no braces as a body. An else must not end up with the wrong if. */
  private boolean isOneStatement(List<Node> nodes) {
    boolean isInIf =
        Syntax.outwards(manuscript.root())
            .takeWhile(outer -> !(outer instanceof IASTCompoundStatement))
            .anyMatch(IASTIfStatement.class::isInstance);
    return nodes.size() == 1
        && new UnusedCounters(manuscript).onlySet(nest, nodes).isEmpty()
        && (nodes.getFirst() instanceof Node.Loop || nodes.getFirst() instanceof Node.Block)
        && !(isInIf
            && nodes
                .getFirst()
                .walk()
                .anyMatch(node -> node instanceof Node.If || node instanceof Node.Opaque));
  }

  /** Whether {@code nodes} declare a name that the enclosing block cannot take. */
  private boolean leaksNames(List<Node> nodes) {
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
}
