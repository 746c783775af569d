package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Jump;
import dev.afina.frontend.fortran.flow.Stretch;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.write.Phrases.LoopHeader;
import dev.afina.frontend.fortran.write.Transcript.Surround;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Prints the result of a refactoring, reusing the author's text wherever it is still right. */
final class DraftPrinter {
  /** {@code surviving} holds the author's steps of which {@code text} has a copy. */
  record Printed(String text, Set<Integer> surviving) {}

  private final Original original;
  private final Structure structure;
  private final Placement placement;
  private final Style style;

  private final Lines lines;
  private final Labels labels;
  private final Margins margins;
  private final Copyist copyist;
  private final Transcript transcript;
  private final LoopDirectives directives;
  private final Phrases phrases;

  DraftPrinter(
      Original original,
      Placement placement,
      Precedent precedent,
      ExpressionPrinter expressions,
      Set<Integer> surviving) {
    this.original = original;
    this.placement = placement;

    structure = original.structure();
    style = placement.style();
    Statements statements = new Statements(expressions, style);
    lines = new Lines(style, 0);
    labels = new Labels(original, placement, precedent);
    margins = new Margins(original, style);
    copyist = new Copyist(original, style, margins, lines, surviving);
    transcript = new Transcript(original, labels, margins, copyist, lines);
    directives = new LoopDirectives(original, style, statements, copyist, lines);
    phrases = new Phrases(original, style, expressions, statements, precedent.respacing());
  }

  /**
   * Prints {@code nodes}, inside {@code block} if there is one, and the statements that share their
   * lines.
   */
  Printed print(List<Node> nodes, Optional<Block> block) {
    Stretch extent = original.extent();
    Stretch whole = original.wholeLines();
    IntStream.range(whole.first(), extent.first()).forEach(this::neighbour);
    if (structure.isJumpedTo(original.root())) {
      idle(original.root());
    }
    boolean endsOuterLoop = structure.isImplied(extent.last() + 1);
    if (endsOuterLoop) {
      labels.claim(labels.of(extent.last()));
    }
    if (block.isPresent()) {
      Block.keepOutside(placement, lines);
      inBlock(block.get(), Optional.empty(), Surround.TOP, nodes);
    } else {
      nodes(nodes, Surround.TOP);
    }
    Set<Integer> surviving = Set.copyOf(copyist.written());
    copyist.salvageThrough(extent.last());
    if (endsOuterLoop) {
      idle(extent.last());
    }
    IntStream.rangeClosed(extent.last() + 1, whole.last())
        .filter(at -> !structure.isImplied(at))
        .forEach(this::neighbour);
    return new Printed(lines.toString(), surviving);
  }

  private void neighbour(int position) {
    copyist.statement(position, labels.of(position), original.text(position), Margins.Shift.NONE);
  }

  /** Writes a {@code continue} to keep a label that the code around the loop needs. */
  private void idle(int position) {
    transcript.terminate(position, labels.of(position), style.cased("continue"), Surround.TOP);
  }

  private void nodes(List<Node> nodes, Surround surround) {
    nodes.forEach(node -> node(node, surround));
  }

  private void node(Node node, Surround surround) {
    Optional<String> simple = simple(node, surround);
    if (simple.isPresent()) {
      transcript.write(model(node), simple.get(), surround);
      return;
    }
    switch (node) {
      case Node.Loop loop ->
          directives.around(
              loop,
              margins.at(surround.depth()),
              original
                  .position(loop)
                  .map(at -> margins.shift(at, surround.depth()))
                  .orElse(Margins.Shift.NONE),
              () -> loop(loop, surround));
      case Node.If guard -> guard(guard, surround);
      case Node.Block block -> block(block, surround);
      case Node.Opaque opaque -> opaque(opaque, surround);
      default -> {}
    }
  }

  /** The author's statement whose layout and comments {@code node} takes. */
  private Optional<Integer> model(Node node) {
    return original
        .position(node)
        .filter(at -> structure.end(at) == at && !(structure.syntax(at) instanceof Action.Close));
  }

  /** The text of a node that is one statement, such as may follow {@code if (...)}. */
  private Optional<String> simple(Node node, Surround surround) {
    if (original.position(node, Action.Assignment.class).isPresent()
        && original.isUnchanged(node)) {
      return original.position(node).map(phrases::unguarded);
    }
    return switch (node) {
      case Node.Assign assign -> Optional.of(phrases.assignment(assign));
      case Node.Declare declare ->
          declare.initial().map(value -> phrases.initialization(declare.variable(), value));
      case Node.Break _ -> Optional.of(style.cased("exit"));
      case Node.Continue _ ->
          original
              .position(node)
              .filter(at -> !Jump.from(at, structure).isEmpty())
              .filter(at -> transcript.findsLoops(at, new Stretch(at, at), surround))
              .map(at -> transcript.renamed(at, phrases.unguarded(at), surround))
              .or(() -> Optional.of(style.cased("cycle")));
      case Node.Opaque opaque when isGuardedAction(opaque) -> {
        int at = original.position(opaque).orElseThrow();
        transcript.requireLoops(new Stretch(at, at), surround);
        yield Optional.of(transcript.renamed(at, phrases.filled(opaque).getFirst(), surround));
      }
      case Node.Observe _ -> throw new IllegalArgumentException("no refactoring writes " + node);
      default -> Optional.empty();
    };
  }

  private boolean isGuardedAction(Node.Opaque opaque) {
    return original.ancestor(opaque, Node.If.class).isPresent();
  }

  private void opaque(Node.Opaque opaque, Surround surround) {
    int first = original.position(opaque).orElseThrow();
    Map<Integer, String> texts = new HashMap<>();
    int next = first;
    for (String text : phrases.filled(opaque)) {
      texts.put(next++, text);
      while (structure.isImplied(next)
          && structure.around(next).findFirst().orElseThrow() >= first) {
        next++;
      }
    }
    transcript.copy(new Stretch(first, next - 1), at -> texts.getOrDefault(at, ""), surround);
  }

  private void loop(Node.Loop loop, Surround surround) {
    if (original.isUnchanged(loop)) {
      transcript.copy(original.position(loop).orElseThrow(), surround);
      return;
    }
    LoopHeader header = LoopHeader.of(loop);
    Optional<Node.Loop> stem =
        header.loops().stream()
            .filter(part -> original.position(part, Action.Do.class).isPresent())
            .findFirst();
    if (stem.isEmpty()) {
      original
          .position(loop)
          .ifPresent(at -> copyist.commentsOf(at, margins.shift(at, surround.depth())));
      transcript.write(Optional.empty(), style.cased("do ") + phrases.control(header), surround);
      nodes(header.body(), surround.inLoop(Surround.NEW_LOOP));
      transcript.write(Optional.empty(), style.cased("end do"), surround);
      return;
    }
    int head = original.position(stem.get()).orElseThrow();
    LoopFrame frame = new LoopFrame(head, surround, original, labels, transcript);
    frame.open(old -> phrases.control(header, stem.get(), old));
    nodes(header.body(), frame.inside());
    frame.close(style.cased("continue"));
  }

  private void guard(Node.If guard, Surround surround) {
    Optional<Integer> head = original.position(guard).filter(phrases::isTest);
    boolean wasConstruct = head.filter(at -> structure.end(at) != at).isPresent();
    if (!wasConstruct && guard.whenFalse().isEmpty() && guard.whenTrue().size() == 1) {
      Node action = guard.whenTrue().getFirst();
      Optional<String> line =
          head.isPresent() || action.origin().equals(Origin.GENERATED)
              ? simple(action, surround).map(text -> phrases.guarded(guard, text))
              : Optional.empty();
      if (line.isPresent()) {
        transcript.write(head, line.get(), surround);
        return;
      }
    }
    Optional<Integer> opening = head.filter(at -> structure.syntax(at) instanceof Action.Open);
    String name = opening.map(labels::nameOf).orElse("");
    Surround named = name.isEmpty() ? surround : surround.calling(Map.of(name, labels.claim(name)));
    Node.If branch = guard;
    test(branch, "if", opening, named);
    nodes(branch.whenTrue(), named.deeper());
    while (branch.whenFalse().size() == 1
        && branch.whenFalse().getFirst() instanceof Node.If next
        && original.position(next, Action.Branch.class).isPresent()) {
      branch = next;
      test(branch, "else if", opening, named);
      nodes(branch.whenTrue(), named.deeper());
    }
    Optional<Integer> otherwise =
        original
            .position(branch)
            .map(structure::nextBranch)
            .filter(at -> structure.syntax(at) instanceof Action.Branch && !phrases.isTest(at));
    if (!branch.whenFalse().isEmpty()) {
      part(otherwise, opening, "else", named);
      nodes(branch.whenFalse(), named.deeper());
    }
    part(opening.map(structure::end), opening, "end if", named);
  }

  private void test(Node.If guard, String keyword, Optional<Integer> opening, Surround surround) {
    Optional<Integer> model = original.position(guard).filter(phrases::isTest);
    boolean sameRole =
        model.isPresent()
            && (keyword.equals("if") ? model.equals(opening) : belongs(model.get(), opening));
    String text =
        sameRole
            ? transcript.renamed(model.get(), phrases.retested(guard), surround)
            : phrases.test(guard, keyword);
    transcript.write(model, text, surround);
  }

  /** Writes {@code else} or {@code end if}, in the author's spelling if the construct is theirs. */
  private void part(
      Optional<Integer> model, Optional<Integer> opening, String keywords, Surround surround) {
    String text =
        model
            .filter(at -> belongs(at, opening))
            .map(at -> transcript.renamed(at, surround))
            .orElse(style.cased(keywords));
    transcript.write(model, text, surround);
  }

  private boolean belongs(int position, Optional<Integer> opening) {
    return opening.equals(structure.around(position).boxed().findFirst());
  }

  private void block(Node.Block block, Surround surround) {
    if (!original.isBlock(block)) {
      nodes(block.body(), surround);
    } else if (original.isUnchanged(block)) {
      transcript.copy(original.position(block).orElseThrow(), surround);
    } else {
      Block own =
          new Block(style, new ExpressionPrinter(placement), Original.ownVariables(block).toList());
      inBlock(own, original.position(block), surround, block.body());
    }
  }

  private void inBlock(Block block, Optional<Integer> model, Surround surround, List<Node> body) {
    transcript.write(model, style.cased("block"), surround);
    block
        .declarations()
        .forEach(text -> transcript.write(Optional.empty(), text, surround.deeper()));
    nodes(body, surround.deeper());
    transcript.write(model.map(structure::end), style.cased("end block"), surround);
  }
}
