package dev.afina.cli;

import dev.afina.cli.terminal.Severity;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Shell;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that read what {@code tune} left. */
final class OutOption {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where `afina tune` left its result (default: afina-out).")
  private @Nullable Path named;

  boolean isNamed() {
    return named != null;
  }

  /** The option as the user gave it, after a space, or else nothing. */
  String typed() {
    return named == null ? "" : " --out " + Shell.quoted(named.toString());
  }

  /** The folder, looked for here and then beside afina.toml. */
  Optional<Path> find(Invocation invocation) throws IOException {
    return Stream.of(invocation.directory(), invocation.project())
        .map(start -> start.resolve(name()))
        .filter(Files::isDirectory)
        .findFirst();
  }

  /** The same, or else where it would be made. */
  Path findOrName(Invocation invocation) throws IOException {
    return find(invocation)
        .orElse((isNamed() ? invocation.directory() : invocation.project()).resolve(name()));
  }

  Path require(Invocation invocation) throws IOException {
    return find(invocation)
        .orElseThrow(() ->
            new BadInput(
                "no-result",
                "there is no folder %s; run `afina tune` first, or name its folder with --out"
                    .formatted(name())));
  }

  /** Tells the user of their files that were in the way of what {@code out} has stored. */
  static void showWarnings(OutFolder out, Invocation invocation) {
    out.takeWarnings()
        .forEach(warning ->
            invocation.terminal().report(Severity.WARNING, warning, "out-folder-changed"));
  }

  private Path name() {
    return Objects.requireNonNullElse(named, OutFolder.USUAL);
  }
}
