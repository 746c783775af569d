package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.NormalizedText;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.write.StatementWriter.Nesting;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Writes the first and last statements of a copy of the author's loop, with its own labels. */
final class LoopDelimiters {
  private final SourceMap sourceMap;
  private final Structure structure;
  private final Labels labels;
  private final StatementWriter writer;
  private final int head;
  private final Action.Do header;

  /** The statement that ends the loop. If the loop's last step is implied, this comes before it. */
  private final int last;

  private final String terminal;
  private final Nesting outside;
  private final Nesting inside;

  LoopDelimiters(
      int head, Nesting nesting, SourceMap sourceMap, Labels labels, StatementWriter writer) {
    this.sourceMap = sourceMap;
    this.structure = sourceMap.structure();
    this.labels = labels;
    this.writer = writer;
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
    inside = nesting.withLabels(own).inLoop(head);
    String old = Integer.toString(header.terminal());
    if (header.terminal() != 0 && !own.containsKey(old)) {
      // The label stays with the innermost loop that shares it, or with what jumps to it.
      boolean isFree = last == end - 1 && !structure.isJumpedTo(last) && !endsInnerLoop();
      own.put(old, isFree ? labels.claim(old) : labels.fresh(old));
    }
    terminal = own.getOrDefault(labels.of(last), "");
    outside = nesting.withLabels(own);
  }

  private boolean endsInnerLoop() {
    return structure.nearestLoop(last).orElseThrow() != head;
  }

  Nesting inside() {
    return inside;
  }

  /** Writes the {@code do} statement. {@code control} maps the old loop control text to the new. */
  void open(UnaryOperator<String> control) {
    String text = sourceMap.text(head);
    NormalizedText normalized = new NormalizedText(text);
    int start =
        header.concurrent()
            ? normalized.text().indexOf('(') - "concurrent".length()
            : normalized.text().indexOf('=') - header.counter().length();
    String keywords = writer.renamed(head, text.substring(0, normalized.start(start)), outside);
    writer.write(
        Optional.of(head),
        keywords + control.apply(text.substring(normalized.start(start))),
        outside);
  }

  /** Writes the loop's end. {@code keyword} ends a loop that used to end at an assignment. */
  void close(String keyword) {
    for (int at = structure.endOfIteration(head); at < last; at++) {
      String label = inside.renaming().getOrDefault(labels.of(at), "");
      if (labels.isReferenced(label)) {
        writer.write(Optional.of(at), label, sourceMap.text(at), inside);
      }
    }
    Syntax syntax = structure.syntax(last);
    boolean isUnused = header.terminal() == 0 && !labels.isReferenced(terminal);
    if (syntax instanceof Action.Close && !structure.isImplied(structure.end(head))) {
      writer.write(
          Optional.of(last), isUnused ? "" : terminal, writer.renamed(last, outside), outside);
    } else if (syntax instanceof Action.Continue) {
      writer.write(Optional.of(last), terminal, sourceMap.text(last), outside);
    } else {
      writer.terminate(last, terminal, keyword, outside);
    }
  }
}
