package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.BadInput;
import dev.afina.ir.MissingLibrary;
import dev.afina.ir.Refusal;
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
      case ParameterException usage -> badUsage(usage);
      default -> {
        BadInput bad = inUsersTerms(failure);
        yield error(String.valueOf(bad.getMessage()), bad.id());
      }
    };
  }

  static BadInput inUsersTerms(Throwable failure) {
    return switch (failure) {
      case BadInput bad -> bad;
      case Refusal refusal -> new BadInput(refusal.reason().id(), refusal.reason().message());
      case MissingLibrary missing ->
          new BadInput("missing-tool", String.valueOf(missing.getMessage()));
      case UncheckedIOException unchecked when unchecked.getCause() != null ->
          inUsersTerms(unchecked.getCause());
      case NoSuchFileException missing ->
          new BadInput("missing-file", missing.getFile() + ": no such file or folder");
      case AccessDeniedException denied ->
          new BadInput("permission-denied", denied.getFile() + ": permission denied");
      case FileAlreadyExistsException taken ->
          new BadInput("file-in-the-way", taken.getFile() + ": a file of this name is in the way");
      case IOException other -> new BadInput("input-output", String.valueOf(other.getMessage()));
      case InterruptedException _ -> new BadInput("interrupted", "interrupted");
      case OutOfMemoryError _ ->
          new BadInput("out-of-memory", "the input is past Afina's memory limit");
      case StackOverflowError _ -> new BadInput("too-deep", "the input is nested too deeply");
      default ->
          new BadInput(
              "internal-error",
              "a fault in Afina itself; please report it with what --debug prints\n" + failure);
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
