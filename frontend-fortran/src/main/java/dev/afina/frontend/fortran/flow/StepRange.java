package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Consecutive steps, from {@code first} through {@code last}. */
public record StepRange(int first, int last) {
  public boolean holds(int position) {
    return first <= position && position <= last;
  }

  public IntStream positions() {
    return IntStream.rangeClosed(first, last);
  }

  /** This range, widened to the statements that share its first or its last line. */
  public StepRange wholeLines(Structure structure) {
    int start = first;
    while (start > 0
        && structure.statement(start - 1).lastLine() >= structure.statement(start).firstLine()) {
      start--;
    }
    int end = last;
    while (end + 1 < structure.size()
        && structure.statement(end + 1).firstLine() <= structure.statement(end).lastLine()) {
      end++;
    }
    return new StepRange(start, end);
  }

  public SourceLines.Span lines(Structure structure, SourceLines sourceLines) {
    return sourceLines.span(
        structure.statement(first).firstLine(), structure.statement(last).lastLine());
  }

  /**
   * Splits a list of statements and constructs into the smallest ranges that can stand alone. A
   * jump stays with its label, and a directive with the code that it applies to.
   */
  public List<StepRange> divided(FlowAnalysis flow) {
    Structure structure = flow.structure();
    List<StepRange> ties = new ArrayList<>();
    for (int at = first; at <= last; at++) {
      ties.add(new StepRange(at, structure.end(at)));
      for (int target : structure.jumpTargets(at)) {
        if (holds(target)) {
          ties.add(new StepRange(Math.min(at, target), Math.max(at, target)));
        }
      }
      governed(at, flow).ifPresent(ties::add);
    }
    ties.sort(Comparator.comparingInt(StepRange::first));
    List<StepRange> parts = new ArrayList<>();
    for (StepRange tie : ties) {
      int end = Math.min(tie.last, last);
      if (parts.isEmpty() || parts.getLast().last < tie.first) {
        parts.add(new StepRange(Math.max(tie.first, first), end));
      } else if (parts.getLast().last < end) {
        parts.add(new StepRange(parts.removeLast().first, end));
      }
    }
    return parts;
  }

  private static Optional<StepRange> governed(int at, FlowAnalysis flow) {
    Statement statement = flow.structure().statement(at);
    if (statement.isCode() || statement.kind() == Statement.Kind.CONDITIONAL) {
      return Optional.empty();
    }
    StepRange neighbour =
        statement.text().startsWith("end") ? new StepRange(at - 1, at) : new StepRange(at, at + 1);
    return Optional.of(
        flow.regions()
            .startingAt(at)
            .map(region -> new StepRange(at, region.end()))
            .orElse(neighbour));
  }
}
