package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Jump;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.write.NodeText.LoopHeader;
import dev.afina.frontend.fortran.write.StatementWriter.Nesting;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Prints the result of a refactoring, reusing the author's text wherever it is still right. */
final class RefactoringPrinter {
  /** {@code surviving} holds the author's steps of which {@code text} has a copy. */
  record Printed(String text, Set<Integer> surviving) {}

  private final SourceMap sourceMap;
  private final Structure structure;
  private final Placement placement;
  private final Style style;

  private final LineWriter lines;
  private final Labels labels;
  private final Margins margins;
  private final SourceCopier copier;
  private final StatementWriter writer;
  private final LoopDirectives directives;
  private final NodeText nodeText;

  RefactoringPrinter(
      SourceMap sourceMap,
      Placement placement,
      UnitConventions conventions,
      ExpressionPrinter expressions,
      Set<Integer> surviving) {
    this.sourceMap = sourceMap;
    this.placement = placement;

    structure = sourceMap.structure();
    style = placement.style();
    StatementPrinter statements = new StatementPrinter(expressions, style);
    lines = new LineWriter(style, 0);
    labels = new Labels(sourceMap, placement, conventions);
    margins = new Margins(sourceMap, style);
    copier = new SourceCopier(sourceMap, style, margins, lines, surviving);
    writer = new StatementWriter(sourceMap, labels, margins, copier, lines);
    directives = new LoopDirectives(sourceMap, style, statements, copier, lines);
    nodeText = new NodeText(sourceMap, style, expressions, statements, conventions.spacing());
  }

  /** Prints {@code nodes}, inside {@code block} if any, and the statements on their lines. */
  Printed print(List<Node> nodes, Optional<BlockConstruct> block) {
    StepRange extent = sourceMap.extent();
    StepRange whole = sourceMap.wholeLines();
    IntStream.range(whole.first(), extent.first()).forEach(this::neighbour);
    if (structure.isJumpedTo(sourceMap.root())) {
      keepLabel(sourceMap.root());
    }
    boolean endsOuterLoop = structure.isImplied(extent.last() + 1);
    if (endsOuterLoop) {
      labels.claim(labels.of(extent.last()));
    }
    if (block.isPresent()) {
      BlockConstruct.keepOutside(placement, lines);
      inBlock(block.get(), Optional.empty(), Nesting.TOP, nodes);
    } else {
      nodes(nodes, Nesting.TOP);
    }
    Set<Integer> surviving = Set.copyOf(copier.written());
    copier.keepCommentsThrough(extent.last());
    if (endsOuterLoop) {
      keepLabel(extent.last());
    }
    IntStream.rangeClosed(extent.last() + 1, whole.last())
        .filter(at -> !structure.isImplied(at))
        .forEach(this::neighbour);
    return new Printed(lines.toString(), surviving);
  }

  private void neighbour(int position) {
    copier.statement(position, labels.of(position), sourceMap.text(position), Margins.Shift.NONE);
  }

  /** Writes a {@code continue} to keep a label that the code around the loop needs. */
  private void keepLabel(int position) {
    writer.terminate(position, labels.of(position), style.cased("continue"), Nesting.TOP);
  }

  private void nodes(List<Node> nodes, Nesting nesting) {
    nodes.forEach(node -> node(node, nesting));
  }

  private void node(Node node, Nesting nesting) {
    Optional<String> simple = simple(node, nesting);
    if (simple.isPresent()) {
      writer.write(model(node), simple.get(), nesting);
      return;
    }
    switch (node) {
      case Node.Loop loop ->
          directives.around(
              loop,
              margins.at(nesting.depth()),
              sourceMap
                  .position(loop)
                  .map(at -> margins.shift(at, nesting.depth()))
                  .orElse(Margins.Shift.NONE),
              () -> loop(loop, nesting));
      case Node.If guard -> guard(guard, nesting);
      case Node.Block block -> block(block, nesting);
      case Node.Opaque opaque -> opaque(opaque, nesting);
      default -> {}
    }
  }

  /** The author's statement whose layout and comments {@code node} takes. */
  private Optional<Integer> model(Node node) {
    return sourceMap
        .position(node)
        .filter(at -> structure.end(at) == at && !(structure.syntax(at) instanceof Action.Close));
  }

  /** The text of a node that is one statement, such as may follow {@code if (...)}. */
  private Optional<String> simple(Node node, Nesting nesting) {
    if (sourceMap.position(node, Action.Assignment.class).isPresent()
        && sourceMap.isUnchanged(node)) {
      return sourceMap.position(node).map(nodeText::unguarded);
    }
    return switch (node) {
      case Node.Assign assign -> Optional.of(nodeText.assignment(assign));
      case Node.Declare declare ->
          declare.initial().map(value -> nodeText.initialization(declare.variable(), value));
      case Node.Break _ -> Optional.of(style.cased("exit"));
      case Node.Continue _ ->
          sourceMap
              .position(node)
              .filter(at -> !Jump.from(at, structure).isEmpty())
              .filter(at -> writer.findsLoops(at, new StepRange(at, at), nesting))
              .map(at -> writer.renamed(at, nodeText.unguarded(at), nesting))
              .or(() -> Optional.of(style.cased("cycle")));
      case Node.Opaque opaque when isGuardedAction(opaque) -> {
        int at = sourceMap.position(opaque).orElseThrow();
        writer.requireLoops(new StepRange(at, at), nesting);
        yield Optional.of(writer.renamed(at, nodeText.filled(opaque).getFirst(), nesting));
      }
      case Node.Observe _ -> throw new IllegalArgumentException("no refactoring writes " + node);
      default -> Optional.empty();
    };
  }

  private boolean isGuardedAction(Node.Opaque opaque) {
    return sourceMap.ancestor(opaque, Node.If.class).isPresent();
  }

  private void opaque(Node.Opaque opaque, Nesting nesting) {
    int first = sourceMap.position(opaque).orElseThrow();
    Map<Integer, String> texts = new HashMap<>();
    int next = first;
    for (String text : nodeText.filled(opaque)) {
      texts.put(next++, text);
      while (structure.isImplied(next)
          && structure.around(next).findFirst().orElseThrow() >= first) {
        next++;
      }
    }
    writer.copy(new StepRange(first, next - 1), at -> texts.getOrDefault(at, ""), nesting);
  }

  private void loop(Node.Loop loop, Nesting nesting) {
    if (sourceMap.isUnchanged(loop)) {
      writer.copy(sourceMap.position(loop).orElseThrow(), nesting);
      return;
    }
    LoopHeader header = LoopHeader.of(loop);
    Optional<Node.Loop> stem =
        header.loops().stream()
            .filter(part -> sourceMap.position(part, Action.Do.class).isPresent())
            .findFirst();
    if (stem.isEmpty()) {
      sourceMap
          .position(loop)
          .ifPresent(at -> copier.commentsOf(at, margins.shift(at, nesting.depth())));
      writer.write(Optional.empty(), style.cased("do ") + nodeText.control(header), nesting);
      nodes(header.body(), nesting.inLoop(Nesting.NEW_LOOP));
      writer.write(Optional.empty(), style.cased("end do"), nesting);
      return;
    }
    int head = sourceMap.position(stem.get()).orElseThrow();
    LoopDelimiters delimiters = new LoopDelimiters(head, nesting, sourceMap, labels, writer);
    delimiters.open(old -> nodeText.control(header, stem.get(), old));
    nodes(header.body(), delimiters.inside());
    delimiters.close(style.cased("continue"));
  }

  private void guard(Node.If guard, Nesting nesting) {
    Optional<Integer> head = sourceMap.position(guard).filter(nodeText::isTest);
    boolean wasConstruct = head.filter(at -> structure.end(at) != at).isPresent();
    if (!wasConstruct && guard.whenFalse().isEmpty() && guard.whenTrue().size() == 1) {
      Node action = guard.whenTrue().getFirst();
      Optional<String> line =
          head.isPresent() || action.origin().equals(Origin.GENERATED)
              ? simple(action, nesting).map(text -> nodeText.guarded(guard, text))
              : Optional.empty();
      if (line.isPresent()) {
        writer.write(head, line.get(), nesting);
        return;
      }
    }
    Optional<Integer> opening = head.filter(at -> structure.syntax(at) instanceof Action.Open);
    String name = opening.map(labels::nameOf).orElse("");
    Nesting named = name.isEmpty() ? nesting : nesting.withLabels(Map.of(name, labels.claim(name)));
    Node.If branch = guard;
    test(branch, "if", opening, named);
    nodes(branch.whenTrue(), named.deeper());
    while (branch.whenFalse().size() == 1
        && branch.whenFalse().getFirst() instanceof Node.If next
        && sourceMap.position(next, Action.Branch.class).isPresent()) {
      branch = next;
      test(branch, "else if", opening, named);
      nodes(branch.whenTrue(), named.deeper());
    }
    Optional<Integer> otherwise =
        sourceMap
            .position(branch)
            .map(structure::nextBranch)
            .filter(at -> structure.syntax(at) instanceof Action.Branch && !nodeText.isTest(at));
    if (!branch.whenFalse().isEmpty()) {
      part(otherwise, opening, "else", named);
      nodes(branch.whenFalse(), named.deeper());
    }
    part(opening.map(structure::end), opening, "end if", named);
  }

  private void test(Node.If guard, String keyword, Optional<Integer> opening, Nesting nesting) {
    Optional<Integer> model = sourceMap.position(guard).filter(nodeText::isTest);
    boolean sameRole =
        model.isPresent()
            && (keyword.equals("if") ? model.equals(opening) : belongs(model.get(), opening));
    String text =
        sameRole
            ? writer.renamed(model.get(), nodeText.retested(guard), nesting)
            : nodeText.test(guard, keyword);
    writer.write(model, text, nesting);
  }

  /** Writes {@code else} or {@code end if}, in the author's spelling if the construct is theirs. */
  private void part(
      Optional<Integer> model, Optional<Integer> opening, String keywords, Nesting nesting) {
    String text =
        model
            .filter(at -> belongs(at, opening))
            .map(at -> writer.renamed(at, nesting))
            .orElse(style.cased(keywords));
    writer.write(model, text, nesting);
  }

  private boolean belongs(int position, Optional<Integer> opening) {
    return opening.equals(structure.around(position).boxed().findFirst());
  }

  private void block(Node.Block block, Nesting nesting) {
    if (!sourceMap.isBlock(block)) {
      nodes(block.body(), nesting);
    } else if (sourceMap.isUnchanged(block)) {
      writer.copy(sourceMap.position(block).orElseThrow(), nesting);
    } else {
      BlockConstruct own =
          new BlockConstruct(
              style, new ExpressionPrinter(placement), SourceMap.ownVariables(block).toList());
      inBlock(own, sourceMap.position(block), nesting, block.body());
    }
  }

  private void inBlock(
      BlockConstruct block, Optional<Integer> model, Nesting nesting, List<Node> body) {
    writer.write(model, style.cased("block"), nesting);
    block.declarations().forEach(text -> writer.write(Optional.empty(), text, nesting.deeper()));
    nodes(body, nesting.deeper());
    writer.write(model.map(structure::end), style.cased("end block"), nesting);
  }
}
