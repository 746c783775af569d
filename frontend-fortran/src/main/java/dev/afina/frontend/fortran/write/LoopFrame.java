package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Skeleton;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.write.Transcript.Surround;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Writes the first and the last statement of a copy of the author's loop, with labels of its own.
 */
final class LoopFrame {
  private final Original original;
  private final Structure structure;
  private final Labels labels;
  private final Transcript transcript;
  private final int head;
  private final Action.Do header;

  /** The statement that ends the loop. If the loop's last step is implied, this comes before it. */
  private final int last;

  private final String terminal;
  private final Surround outside;
  private final Surround inside;

  LoopFrame(int head, Surround surround, Original original, Labels labels, Transcript transcript) {
    this.original = original;
    this.structure = original.structure();
    this.labels = labels;
    this.transcript = transcript;
    this.head = head;
    this.header = (Action.Do) structure.syntax(head);
    int end = structure.end(head);
    int statement = end;
    while (structure.isImplied(statement)) {
      statement--;
    }
    last = statement;
    Map<String, String> own = new HashMap<>();
    if (!header.name().isEmpty()) {
      own.put(header.name(), labels.claim(header.name()));
    }
    for (int at = structure.endOfIteration(head); at <= end; at++) {
      if (!structure.isImplied(at) && (structure.isJumpedTo(at) || structure.isTerminal(at))) {
        own.put(labels.of(at), labels.claim(labels.of(at)));
      }
    }
    inside = surround.calling(own).inLoop(head);
    String old = Integer.toString(header.terminal());
    if (header.terminal() != 0 && !own.containsKey(old)) {
      // The label stays with the innermost loop that shares it, or with what jumps to it.
      boolean isFree = last == end - 1 && !structure.isJumpedTo(last) && !endsInnerLoop();
      own.put(old, isFree ? labels.claim(old) : labels.fresh(old));
    }
    terminal = own.getOrDefault(labels.of(last), "");
    outside = surround.calling(own);
  }

  private boolean endsInnerLoop() {
    return structure.nearestLoop(last).orElseThrow() != head;
  }

  Surround inside() {
    return inside;
  }

  /** Writes the {@code do} statement. {@code control} maps the old loop control text to the new. */
  void open(UnaryOperator<String> control) {
    String text = original.text(head);
    Skeleton skeleton = new Skeleton(text);
    int start =
        header.concurrent()
            ? skeleton.text().indexOf('(') - "concurrent".length()
            : skeleton.text().indexOf('=') - header.counter().length();
    String keywords = transcript.renamed(head, text.substring(0, skeleton.start(start)), outside);
    transcript.write(
        Optional.of(head),
        keywords + control.apply(text.substring(skeleton.start(start))),
        outside);
  }

  /**
   * Writes the end of the loop. {@code keyword} ends a loop whose last statement was an assignment.
   */
  void close(String keyword) {
    for (int at = structure.endOfIteration(head); at < last; at++) {
      String label = inside.renaming().getOrDefault(labels.of(at), "");
      if (labels.isReferenced(label)) {
        transcript.write(Optional.of(at), label, original.text(at), inside);
      }
    }
    Syntax syntax = structure.syntax(last);
    boolean isIdle = header.terminal() == 0 && !labels.isReferenced(terminal);
    if (syntax instanceof Action.Close && !structure.isImplied(structure.end(head))) {
      transcript.write(
          Optional.of(last), isIdle ? "" : terminal, transcript.renamed(last, outside), outside);
    } else if (syntax instanceof Action.Continue) {
      transcript.write(Optional.of(last), terminal, original.text(last), outside);
    } else {
      transcript.terminate(last, terminal, keyword, outside);
    }
  }
}
