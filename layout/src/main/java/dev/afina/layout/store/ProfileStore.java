package dev.afina.layout.store;

import dev.afina.exec.BadInput;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The runs of one program in the history. The latest few are stored separately, so that they can be
 * weighted anew. Older ones are merged permanently, with the default weighting.
 *
 * @param program its path, which a rebuild keeps
 * @param exists whether today's build has a function
 */
public record ProfileStore(HistoryFile file, Path program, Predicate<String> exists) {
  private static final int WHOLE_RUNS = 4;

  public void add(Recording run) throws IOException {
    if (run.profile().counts().isEmpty()) {
      throw new BadInput(
          "empty-profile",
          "the profile has no counts for " + program + "; record a run that does some work");
    }
    byte[] bytes = ProfileWriter.write(run);
    file.atomically(() -> {
      file.update(
          "INSERT INTO layout_run (program, recording) VALUES (?, ?)", program.toString(), bytes);
      List<byte[]> whole = wholeRuns();
      if (whole.size() > WHOLE_RUNS) {
        compact(whole.getFirst());
      }
    });
  }

  private void compact(byte[] oldest) {
    try {
      byte[] bytes = ProfileWriter.write(join(merged(), List.of(oldest), Weighting.USUAL));
      file.update(
          "REPLACE INTO layout_past (program, past) VALUES (?, ?)", program.toString(), bytes);
      file.update(
          "DELETE FROM layout_run WHERE id = (SELECT min(id) FROM layout_run WHERE program = ?)",
          program.toString());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public boolean isEmpty() {
    return file.column("SELECT id FROM layout_run WHERE program = ?", program.toString()).isEmpty();
  }

  public MergedProfile load(Weighting weighting) throws IOException {
    if (isEmpty()) {
      throw new BadInput(
          "no-runs",
          "the history has no run of %s; add one with `afina layout record -- PROGRAM ARGS`"
              .formatted(program));
    }
    List<byte[]> merged = new ArrayList<>();
    List<byte[]> whole = new ArrayList<>();
    file.atomically(() -> {
      merged.addAll(merged());
      whole.addAll(wholeRuns());
    });
    return join(merged, whole, weighting);
  }

  private MergedProfile join(List<byte[]> compacted, List<byte[]> runs, Weighting weighting)
      throws IOException {
    MergedProfile merged =
        compacted.isEmpty() ? MergedProfile.NONE : new ProfileReader(compacted.getFirst()).merged();
    for (byte[] run : runs) {
      merged = merged.joinedBy(new ProfileReader(run).recording(), weighting, exists);
    }
    return merged;
  }

  /** The merged older runs: a list of one element, or none. */
  private List<byte[]> merged() {
    return file.rows(
        "SELECT past FROM layout_past WHERE program = ?",
        row -> row.getBytes(1),
        program.toString());
  }

  private List<byte[]> wholeRuns() {
    return file.rows(
        "SELECT recording FROM layout_run WHERE program = ? ORDER BY id",
        row -> row.getBytes(1),
        program.toString());
  }
}
