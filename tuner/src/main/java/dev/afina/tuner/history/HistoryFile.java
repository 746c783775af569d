package dev.afina.tuner.history;

import dev.afina.exec.BadInput;
import dev.afina.exec.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** The SQLite file that holds the history, in today's format. An engine may keep tables in it. */
public final class HistoryFile implements AutoCloseable {
  private static final int FORMAT = 6;
  private static final int FIRST_RELEASE = 5;
  private static final int EMPTY = 0;
  private static final int BUSY_MILLISECONDS = 10_000;

  private final Path file;
  private final Connection connection;

  /** Opens the history in {@code folder}, or begins one there. */
  public HistoryFile(Path folder) {
    file = folder.resolve("history.sqlite").toAbsolutePath();
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLISECONDS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    try {
      Files.createDirectories(folder);
      config.setJournalMode(journalOn(Files.getFileStore(folder).type()));
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
      prepareSchema();
    } catch (IOException | SQLException failure) {
      throw unusable(failure);
    }
  }

  /** WAL needs memory that all users of the file share, which the nodes of a cluster do not. */
  static SQLiteConfig.JournalMode journalOn(String fileSystem) {
    return fileSystem.matches("ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|tmpfs|overlay")
        ? SQLiteConfig.JournalMode.WAL
        : SQLiteConfig.JournalMode.DELETE;
  }

  private void prepareSchema() throws SQLException {
    int format = Integer.parseInt(column("PRAGMA user_version").getFirst());
    if (format > FORMAT || (format < FIRST_RELEASE && format != EMPTY)) {
      connection.close();
      throw new SQLException(
          format > FORMAT
              ? "a newer Afina wrote it, in format " + format
              : "it has format " + format + ", which is older than any release; delete it");
    }
    try (Statement statement = connection.createStatement()) {
      if (format == EMPTY) {
        statement.executeUpdate(
            new Resource(HistoryFile.class, "schema.sql").text()
                + "PRAGMA user_version = "
                + FORMAT);
      }
      for (int from = format; format != EMPTY && from < FORMAT; from++) {
        statement.executeUpdate(
            new Resource(HistoryFile.class, "format-%d-to-%d.sql".formatted(from, from + 1))
                .text());
      }
    }
  }

  public void update(String sql, Object... values) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      statement.executeUpdate();
    } catch (SQLException failure) {
      throw unusable(failure);
    }
  }

  /** Stores all of the {@code updates}, or none. */
  public void atomically(Runnable updates) {
    update("BEGIN IMMEDIATE");
    try {
      updates.run();
    } catch (RuntimeException failure) {
      update("ROLLBACK");
      throw failure;
    }
    update("COMMIT");
  }

  public List<String> column(String sql, Object... values) {
    return rows(sql, row -> row.getString(1), values);
  }

  /** Makes a value of the current row. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public <T> List<T> rows(String sql, RowReader<T> reader, Object... values) {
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
