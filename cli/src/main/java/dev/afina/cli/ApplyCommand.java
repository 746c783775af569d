package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.tuner.change.ChangeFolder;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.Outcome;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "apply",
    description = {
      "Put the result of `afina tune` into your source files.",
      "It changes all of them or none, and none that you have edited since."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina apply --out results")
final class ApplyCommand implements Action {
  @Mixin private OutOption out = new OutOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    ChangeFolder folder = out.require(invocation);
    Optional<ChangeSet> changes = folder.read();
    if (changes.isEmpty()) {
      String message = invocation.shown(folder.folder()) + " holds no tuned source to apply";
      invocation.terminal().report(Severity.NOTE, message, "nothing-to-apply");
      return ExitStatus.REFUSED;
    }
    Outcome outcome = invocation.journal().apply(changes.get(), invocation.project());
    return Direction.APPLY.report(outcome, invocation);
  }
}
