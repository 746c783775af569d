package dev.afina.cli;

import dev.afina.exec.BadInput;
import dev.afina.tuner.change.ChangeFolder;
import dev.afina.tuner.result.ResultFolder;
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

  /** The folder, looked for here and then beside afina.toml. */
  Optional<ChangeFolder> find(Invocation invocation) throws IOException {
    return Stream.of(invocation.directory(), invocation.project())
        .map(start -> start.resolve(name()))
        .filter(Files::isDirectory)
        .findFirst()
        .map(ChangeFolder::new);
  }

  ChangeFolder require(Invocation invocation) throws IOException {
    return find(invocation)
        .orElseThrow(() ->
            new BadInput(
                "no-result",
                "there is no folder %s; run `afina tune` first, or name its folder with --out"
                    .formatted(name())));
  }

  private Path name() {
    return Objects.requireNonNullElse(named, ResultFolder.USUAL);
  }
}
