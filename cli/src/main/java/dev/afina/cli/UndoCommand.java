package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "undo",
    description = {
      "Take back the last `apply` or `--write` in this folder or project.",
      "With --out, take back the result in that folder."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina undo")
final class UndoCommand implements Action {
  @Mixin private OutOption out = new OutOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Optional<ChangeSet> changes =
        out.isNamed() ? changesIn(out.require(invocation)) : last(invocation);
    if (changes.isEmpty()) {
      invocation
          .terminal()
          .report(Severity.NOTE, "there is no change of Afina's to undo here", "nothing-to-undo");
      return ExitStatus.REFUSED;
    }
    return Direction.UNDO.report(invocation.journal().undo(changes.get()), invocation);
  }

  private Optional<ChangeSet> last(Invocation invocation) throws IOException {
    Optional<ChangeSet> remembered = invocation.journal().latest(invocation.project());
    // The journal knows nothing of a patch that was applied by hand, or on another machine.
    Optional<Path> folder = out.find(invocation);
    return remembered.isEmpty() && folder.isPresent() ? changesIn(folder.get()) : remembered;
  }

  private static Optional<ChangeSet> changesIn(Path folder) throws IOException {
    try (OutFolder stored = OutFolder.lockForReading(folder)) {
      return stored.changes();
    }
  }
}
