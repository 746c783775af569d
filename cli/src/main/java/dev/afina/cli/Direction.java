package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.Terminal;
import dev.afina.tuner.change.ChangeResult;
import dev.afina.tuner.change.Conflict;
import java.nio.file.Files;

/** Which way the user's files were to change, and the words for how it went. */
enum Direction {
  APPLY("Changed", "Already applied: no file needed to change.", "run Afina on it again"),
  UNDO("Restored", "Already undone: no file needed to change.", "undoing would lose that work");

  private final String done;
  private final String alreadyDone;
  private final String ifEdited;

  Direction(String done, String alreadyDone, String ifEdited) {
    this.done = done;
    this.alreadyDone = alreadyDone;
    this.ifEdited = ifEdited;
  }

  ExitStatus report(ChangeResult result, Invocation invocation) {
    Terminal terminal = invocation.terminal();
    return switch (result) {
      case ChangeResult.Written written -> {
        written
            .files()
            .forEach(file ->
                terminal.result(
                    (Files.exists(file) ? done : "Deleted") + " " + invocation.shown(file)));
        yield ExitStatus.DONE;
      }
      case ChangeResult.AlreadyDone _ -> {
        terminal.result(alreadyDone);
        yield ExitStatus.DONE;
      }
      case ChangeResult.Blocked blocked -> {
        blocked.conflicts().forEach(conflict -> report(conflict, invocation));
        terminal.remark("No file was changed.");
        yield ExitStatus.REFUSED;
      }
    };
  }

  private void report(Conflict conflict, Invocation invocation) {
    Conflict.Kind kind = conflict.kind();
    String message =
        kind.message()
            + (kind == Conflict.Kind.EDITED || kind == Conflict.Kind.STALE ? "; " + ifEdited : "");
    String place = invocation.shown(conflict.file()) + ":1:1";
    invocation.terminal().report(place, Severity.ERROR, message, kind.id());
  }
}
