package dev.afina.cli;

import dev.afina.jit.learn.Model;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that predict plans. */
final class ModelOption {
  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "A model from `afina jit learn` (default: the one that comes with Afina).")
  private @Nullable Path file;

  boolean isNamed() {
    return file != null;
  }

  Model read(Invocation invocation) throws IOException {
    return file == null ? Model.shipped() : Model.read(invocation.directory().resolve(file));
  }
}
