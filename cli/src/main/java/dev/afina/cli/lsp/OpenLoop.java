package dev.afina.cli.lsp;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.ir.Reason;
import dev.afina.refactor.source.LoopRefactorer;
import dev.afina.refactor.source.Refactored;
import java.time.Duration;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextEdit;

/**
 * The loop that the cursor is on.
 *
 * @param path the loops around it, outermost first, and then itself
 */
record OpenLoop(
    Buffer buffer, Position cursor, Compilation compilation, SourceUnit unit, List<Site> path) {
  /** Short, since the user is waiting and one menu calls the solver many times. */
  private static final Duration SOLVER_TIME_LIMIT = Duration.ofSeconds(1);

  int line() {
    return cursor.getLine() + 1;
  }

  LoopRefactorer refactorer() {
    return new LoopRefactorer(unit, path.getLast(), SOLVER_TIME_LIMIT);
  }

  /** The message of {@code reason}, with its place unless that is this loop's first line. */
  String describe(Reason reason) {
    int line = reason.origin().line();
    boolean placed = line == line() || line == 0 || reason.message().contains("line " + line);
    return buffer.decoded(reason.message()) + (placed ? "" : " (line " + line + ")");
  }

  List<TextEdit> editsOf(Refactored refactored) {
    return LineEdits.between(buffer.text(), buffer.decoded(unit.file().edited(refactored.edits())));
  }
}
