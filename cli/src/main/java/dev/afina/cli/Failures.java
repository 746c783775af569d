package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.Terminal;
import dev.afina.core.BadInput;
import dev.afina.nest.Refusal;
import dev.afina.schedule.isl.MissingLibrary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The one place where whatever ends a command early becomes a message and an exit status. */
record Failures(Terminal terminal, boolean debug) {
  ExitStatus report(Throwable failure) {
    ExitStatus status = describe(failure);
    if (debug) {
      failure.printStackTrace(terminal.errWriter());
    }
    return status;
  }

  private ExitStatus describe(Throwable failure) {
    return switch (failure) {
      case Refusal refusal -> {
        terminal.report(refusal.reason());
        yield ExitStatus.REFUSED;
      }
      case BadInput bad -> error(String.valueOf(bad.getMessage()), bad.id());
      case MissingLibrary missing -> error(String.valueOf(missing.getMessage()), "missing-tool");
      case ParameterException usage -> badUsage(usage);
      case UncheckedIOException unchecked when unchecked.getCause() != null ->
          describe(unchecked.getCause());
      case NoSuchFileException missing ->
          error(missing.getFile() + ": no such file or folder", "missing-file");
      case AccessDeniedException denied ->
          error(denied.getFile() + ": permission denied", "permission-denied");
      case FileAlreadyExistsException taken ->
          error(taken.getFile() + ": a file of this name is in the way", "file-in-the-way");
      case IOException other -> error(String.valueOf(other.getMessage()), "input-output");
      case InterruptedException _ -> error("interrupted", "interrupted");
      case OutOfMemoryError _ -> error("the input is past Afina's memory limit", "out-of-memory");
      case StackOverflowError _ -> error("the input is nested too deeply", "too-deep");
      default ->
          error(
              "a fault in Afina itself; please report it with what --debug prints\n" + failure,
              "internal-error");
    };
  }

  private ExitStatus badUsage(ParameterException usage) {
    ExitStatus status =
        error(String.valueOf(usage.getMessage()).replaceFirst("^Error: ", ""), "usage");
    UnmatchedArgumentException.printSuggestions(usage, terminal.errWriter());
    terminal.remark(
        "See `" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
    return status;
  }

  private ExitStatus error(String message, String id) {
    terminal.report(Severity.ERROR, message, id);
    return ExitStatus.FAILED;
  }
}
