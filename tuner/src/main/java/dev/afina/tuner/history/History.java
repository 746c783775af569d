package dev.afina.tuner.history;

import dev.afina.exec.Digest;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * What was measured on one machine. Each entry is stored at once, so a run that is interrupted
 * loses nothing, and several runs may share the file.
 */
public final class History implements AutoCloseable {
  private final HistoryFile file;
  private final String machine;

  /** Opens the history in {@code folder}, or begins one there. */
  public History(Path folder, String machine) {
    this.file = new HistoryFile(folder);
    this.machine = machine;
  }

  /** {@code AFINA_HOME}, or else Afina's place in the user's data folder. */
  public static Path folder(Map<String, String> environment) {
    Function<String, Optional<Path>> setting =
        name ->
            Optional.ofNullable(environment.get(name)).filter(it -> !it.isEmpty()).map(Path::of);
    Path home = setting.apply("HOME").orElse(Path.of(System.getProperty("user.home")));
    Path data = setting.apply("XDG_DATA_HOME").orElse(home.resolve(".local/share"));
    return setting.apply("AFINA_HOME").orElse(data.resolve("afina"));
  }

  /** Stores how {@code candidate} did; a {@code speedup} of 0 says that it failed. */
  public void recordAttempt(Subject subject, String candidate, double speedup) {
    file.update(
        "REPLACE INTO attempt (machine, subject, signature, candidate, speedup)"
            + " VALUES (?, ?, ?, ?, ?)",
        machine,
        subject.identity().hex(),
        subject.signature(),
        candidate,
        speedup);
  }

  /**
   * Stores what {@code candidate} cost and gained. An empty {@code speedup} keeps an earlier one.
   */
  public void recordExperience(
      Subject subject, String candidate, Cost cost, OptionalDouble speedup) {
    file.update(
        """
        INSERT INTO experience
          (machine, candidate, subject, signature, compute_seconds, compile_seconds, speedup)
        VALUES (?, ?, ?, ?, ?, ?, nullif(?, -1))
        ON CONFLICT DO UPDATE SET
          signature = excluded.signature,
          compute_seconds = excluded.compute_seconds,
          compile_seconds = excluded.compile_seconds,
          speedup = coalesce(excluded.speedup, speedup),
          measured = excluded.measured
        """,
        machine,
        candidate,
        subject.identity().hex(),
        subject.signature(),
        cost.computeSeconds(),
        cost.compileSeconds(),
        speedup.orElse(-1));
  }

  /** What {@code candidate} did lately on this machine, on subjects like {@code subject} first. */
  public List<Experience> experience(Subject subject, String candidate) {
    return file.rows(
        """
        SELECT signature = ? AS similar, compute_seconds, compile_seconds, speedup FROM experience
        WHERE machine = ? AND candidate = ? ORDER BY similar DESC, measured DESC LIMIT 200
        """,
        row ->
            new Experience(
                row.getBoolean(1),
                new Cost(row.getDouble(2), row.getDouble(3)),
                row.getObject(4) == null
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(row.getDouble(4))),
        subject.signature(),
        machine,
        candidate);
  }

  /** Stores what the code at {@code place} took, over any earlier timing of it. */
  public void recordTiming(Digest place, Timing timing) {
    file.update(
        "REPLACE INTO timing (machine, place, seconds, share, calls, measured)"
            + " VALUES (?, ?, ?, ?, ?, ?)",
        machine,
        place.hex(),
        timing.seconds(),
        timing.share(),
        timing.calls(),
        timing.measured().toString());
  }

  /** The last timing of the code at {@code place}. */
  public Optional<Timing> timing(Digest place) {
    return file
        .rows(
            "SELECT seconds, share, calls, measured FROM timing WHERE machine = ? AND place = ?",
            row ->
                new Timing(
                    row.getDouble(1),
                    row.getDouble(2),
                    row.getLong(3),
                    Instant.parse(row.getString(4))),
            machine,
            place.hex())
        .stream()
        .findFirst();
  }

  /** The best candidate for this subject, and then the best for each of a few similar ones. */
  public List<String> winners(Subject subject) {
    return file.column(
        """
        SELECT candidate, max(speedup) FROM attempt
        WHERE machine = ? AND signature = ? AND speedup > 1
        GROUP BY subject ORDER BY subject = ? DESC, max(speedup) DESC LIMIT 3
        """,
        machine,
        subject.signature(),
        subject.identity().hex());
  }

  /** The candidates that were tried on this very subject, best first. */
  public List<String> attempted(Subject subject) {
    return file.column(
        "SELECT candidate FROM attempt WHERE machine = ? AND subject = ? ORDER BY speedup DESC",
        machine,
        subject.identity().hex());
  }

  @Override
  public void close() {
    file.close();
  }
}
