package dev.afina.cli.lsp;

import dev.afina.frontend.Compilation;
import dev.afina.tuner.history.History;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What the server needs from the command that runs it. Several threads call it at once. */
public interface Setup {
  /** How {@code file} is compiled. It need not be on disk yet. */
  Compilation compilationOf(Path file, Optional<Path> workspace) throws IOException;

  /** The history of this machine, for the caller to close. */
  History openHistory() throws IOException;

  /** Puts {@code failure} in the user's terms. */
  String explain(Throwable failure);
}
