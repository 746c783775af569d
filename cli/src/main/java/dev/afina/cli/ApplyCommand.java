package dev.afina.cli;

import dev.afina.cli.report.Report;
import dev.afina.cli.terminal.Severity;
import dev.afina.tuner.change.ChangeResult;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.Conflict;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "apply",
    description = {
      "Put the result of `afina tune` into your source files.",
      "It changes all of them or none, and none if you have edited the program since."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina apply --out results")
final class ApplyCommand implements Action {
  @Mixin private OutOption out = new OutOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    try (OutFolder folder = OutFolder.lockForReading(out.require(invocation))) {
      Optional<ChangeSet> changes = folder.changes();
      List<Path> changedInputs = folder.markIfStale();
      if (!changedInputs.isEmpty()) {
        Report.update(folder);
      }
      OutOption.showWarnings(folder, invocation);
      if (changes.isEmpty()) {
        String message = invocation.shown(folder.folder()) + " holds no tuned source to apply";
        invocation.terminal().report(Severity.NOTE, message, "nothing-to-apply");
        return ExitStatus.REFUSED;
      }
      ChangeResult result =
          changedInputs.isEmpty()
              ? invocation.journal().apply(changes.get(), invocation.project())
              : new ChangeResult.Blocked(
                  changedInputs.stream().map(file -> conflict(file, changes.get())).toList());
      return Direction.APPLY.report(result, invocation);
    }
  }

  private static Conflict conflict(Path input, ChangeSet changes) {
    if (!Files.exists(input)) {
      return new Conflict(input, Conflict.Kind.MISSING);
    }
    boolean tuned = changes.changes().stream().anyMatch(change -> change.file().equals(input));
    return new Conflict(input, tuned ? Conflict.Kind.EDITED : Conflict.Kind.STALE);
  }
}
