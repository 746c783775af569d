package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a rewritten file goes: to a diff, in place, or to another file. */
final class Destination {
  @Option(names = "--write", description = "Edit the file in place; `afina undo` takes it back.")
  private boolean inPlace;

  @Option(
      names = "-o",
      paramLabel = "OUT",
      description = "Write the whole file to OUT (- for stdout), and exit 0 even if unchanged.")
  private @Nullable Path other;

  /** Rejects options that cannot work for {@code source}, before any time is spent on it. */
  void check(Path source, Invocation invocation) throws IOException {
    if (other == null) {
      return;
    }
    Path out = invocation.directory().resolve(other);
    if (inPlace) {
      throw new BadInput("usage", "give either --write or -o, not both");
    }
    if (Files.isDirectory(out) || !Files.isDirectory(out.resolveSibling("."))) {
      throw new BadInput("usage", "-o " + other + " must name a file in a folder that exists");
    }
    if (Files.exists(out) && Files.isSameFile(out, source)) {
      throw new BadInput("usage", "-o " + other + " is the source itself; use --write for that");
    }
  }

  /** Whether stdout is to hold the whole file, and so nothing else. */
  boolean takesStdout() {
    return other != null && (other.toString().equals("-") || other.equals(Path.of("/dev/stdout")));
  }

  ExitStatus deliver(FileChange change, Invocation invocation) throws IOException {
    if (other != null) {
      writeWhole(other, change.after().getBytes(ISO_8859_1), invocation);
      return ExitStatus.DONE;
    }
    ChangeSet changes = ChangeSet.of(invocation.directory(), List.of(change));
    if (changes.changes().isEmpty()) {
      return ExitStatus.REFUSED;
    }
    if (inPlace) {
      return Direction.APPLY.report(
          invocation.journal().apply(changes, invocation.project()), invocation);
    }
    invocation.terminal().result(changes.patch());
    return ExitStatus.DONE;
  }

  private void writeWhole(Path named, byte[] contents, Invocation invocation) throws IOException {
    Path out = invocation.directory().resolve(named);
    if (takesStdout()) {
      invocation.terminal().result(contents);
    } else if (Files.exists(out) && !Files.isRegularFile(out)) {
      // A pipe or a device must be written to, not replaced.
      Files.write(out, contents);
    } else {
      AtomicWrite.write(out, contents);
    }
  }
}
