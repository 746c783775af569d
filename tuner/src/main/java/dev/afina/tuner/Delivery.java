package dev.afina.tuner;

import dev.afina.exec.trial.Configuration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Turns a part of a winner into files in the out folder. */
public interface Delivery {
  /** All that it may write there, with the file that the user names first. */
  List<Path> names();

  /** Writes the files into {@code staging}, as they must be once they are moved to {@code out}. */
  void write(Configuration winner, Path staging, Path out) throws IOException;

  /** The command that uses them, if any, given how the user would type the first. */
  Optional<String> command(Path first);
}
