package dev.afina.exec.profile;

import java.nio.file.Path;
import java.util.Optional;

/** Leads from the paths in a recording, and in debug information, to the user's files. */
public interface ProgramFiles {
  /** Where Afina can read an ELF file that a run has mapped, if it is the project's own. */
  Optional<Path> binary(String mapped);

  /** The user's absolute path of a source, which debug information gives as {@code recorded}. */
  String source(String recorded);
}
