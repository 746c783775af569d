package dev.afina.tuner.change;

import java.nio.file.Path;
import java.util.List;

/** What came of applying or undoing a {@link ChangeSet}. */
public sealed interface ChangeResult {
  /** These files were written, and the others already were as wanted. */
  record Written(List<Path> files) implements ChangeResult {}

  /** Every file already was as wanted. */
  record AlreadyDone() implements ChangeResult {}

  /** No file was written, because of these. */
  record Blocked(List<Conflict> conflicts) implements ChangeResult {}
}
