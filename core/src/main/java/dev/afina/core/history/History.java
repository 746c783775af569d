package dev.afina.core.history;

import dev.afina.core.BadInput;
import dev.afina.core.Digest;
import dev.afina.core.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.sqlite.SQLiteConfig;

/**
 * What was measured on one machine. Each entry is stored at once, so a run that is interrupted
 * loses nothing, and several runs may share the file.
 */
public final class History implements AutoCloseable {
  private static final int FORMAT = 3;
  private static final int BUSY_MILLISECONDS = 10_000;

  private final Path file;
  private final String machine;
  private final Connection connection;

  /** Opens the history in {@code folder}, or begins one there. */
  public History(Path folder, String machine) {
    this.machine = machine;
    file = folder.resolve("history.sqlite").toAbsolutePath();
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLISECONDS);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    try {
      Files.createDirectories(folder);
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
      prepareSchema();
    } catch (IOException | SQLException failure) {
      throw unusable(failure);
    }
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

  private void prepareSchema() throws SQLException {
    int format = Integer.parseInt(column("PRAGMA user_version").getFirst());
    if (format > FORMAT) {
      connection.close();
      throw new SQLException("a newer Afina wrote it, in format " + format);
    }
    // Each format has only added tables, and the schema makes those that are missing.
    if (format < FORMAT) {
      try (Statement statement = connection.createStatement()) {
        statement.executeUpdate(new Resource(History.class, "schema.sql").text());
        statement.executeUpdate("PRAGMA user_version = " + FORMAT);
      }
    }
  }

  /** Stores how {@code candidate} did; a {@code speedup} of 0 says that it failed. */
  public void recordAttempt(Subject subject, String candidate, double speedup) {
    update(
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
    update(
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
    return rows(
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

  /** Stores the result.json of a tuning in the user's {@code folder}. */
  public void recordTuning(Path folder, String result) {
    update(
        "INSERT INTO tuning (machine, folder, result) VALUES (?, ?, ?)",
        machine,
        folder.toString(),
        result);
  }

  /** Stores what the code at {@code place} took, over any earlier timing of it. */
  public void recordTiming(Digest place, Timing timing) {
    update(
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
    return rows(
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
    return column(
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
    return column(
        "SELECT candidate FROM attempt WHERE machine = ? AND subject = ? ORDER BY speedup DESC",
        machine,
        subject.identity().hex());
  }

  private void update(String sql, Object... values) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      statement.executeUpdate();
    } catch (SQLException failure) {
      throw unusable(failure);
    }
  }

  private List<String> column(String sql, Object... values) {
    return rows(sql, row -> row.getString(1), values);
  }

  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private <T> List<T> rows(String sql, RowReader<T> reader, Object... values) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        List<T> found = new ArrayList<>();
        while (rows.next()) {
          found.add(reader.read(rows));
        }
        return found;
      }
    } catch (SQLException failure) {
      throw unusable(failure);
    }
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int index = 0; index < values.length; index++) {
      statement.setObject(index + 1, values[index]);
    }
  }

  private BadInput unusable(Exception cause) {
    return new BadInput(
        "unusable-history",
        "cannot use the history "
            + file
            + " ("
            + cause.getMessage()
            + "); set AFINA_HOME to another folder",
        cause);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw unusable(failure);
    }
  }
}
