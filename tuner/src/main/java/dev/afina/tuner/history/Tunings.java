package dev.afina.tuner.history;

import dev.afina.exec.BadInput;
import dev.afina.exec.Host;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** The tunings that have ended, on whichever machine. */
public record Tunings(HistoryFile file) {
  /**
   * One of them.
   *
   * @param folder in which it was started
   * @param result its result.json
   */
  public record Tuning(long id, Instant ended, String folder, String result) {}

  public void add(Host host, Path folder, String result) {
    file.update(
        "INSERT INTO tuning (machine, folder, result) VALUES (?, ?, ?)",
        host.key(),
        folder.toString(),
        result);
  }

  /** The latest first. */
  public List<Tuning> latest(int count) {
    return select("ORDER BY id DESC LIMIT ?", count);
  }

  public Tuning get(long id) {
    return select("WHERE id = ?", id).stream()
        .findFirst()
        .orElseThrow(() ->
            new BadInput(
                "no-such-run", "the history has no run " + id + "; `afina history` lists them"));
  }

  private List<Tuning> select(String clause, long value) {
    return file.rows(
        "SELECT id, unixepoch(ended), folder, result FROM tuning " + clause,
        row ->
            new Tuning(
                row.getLong(1),
                Instant.ofEpochSecond(row.getLong(2)),
                row.getString(3),
                row.getString(4)),
        value);
  }

  /** Deletes those that ended by {@code time} and are not among the latest {@code kept}. */
  public int prune(Instant time, int kept) {
    int count =
        file.column(
                """
                DELETE FROM tuning WHERE unixepoch(ended) <= ?
                AND id NOT IN (SELECT id FROM tuning ORDER BY id DESC LIMIT ?) RETURNING id
                """,
                time.getEpochSecond(),
                kept)
            .size();
    file.update("VACUUM");
    return count;
  }
}
