package dev.afina.tuner.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HistoryTest {
  private static final Subject FIRST = new Subject(Digest.of(List.of("first")), "product");
  private static final Subject SECOND = new Subject(Digest.of(List.of("second")), "product");

  @TempDir Path folder;

  @Test
  void onlyALocalDiskGetsAWriteAheadLog() {
    assertThat(HistoryFile.journalOn("xfs")).hasToString("WAL");
    assertThat(List.of("nfs4", "lustre", "gpfs", "fuse.sshfs"))
        .allSatisfy(type -> assertThat(HistoryFile.journalOn(type)).hasToString("DELETE"));
  }

  @Test
  void winnersAreSharedBetweenSimilarSubjectsAndOpenHistories() {
    Path home = folder.resolve("odd ?name#é");
    try (History writer = new History(home, "here");
        History reader = new History(home, "here");
        History stranger = new History(home, "elsewhere")) {
      writer.recordAttempt(FIRST, "good", 3);
      writer.recordAttempt(FIRST, "it's best", 9);
      writer.recordAttempt(FIRST, "wrong", 20);
      writer.recordAttempt(FIRST, "wrong", 0);
      writer.recordAttempt(SECOND, "own", 2);
      assertThat(reader.winners(SECOND)).containsExactly("own", "it's best");
      assertThat(reader.attempted(FIRST)).containsExactly("it's best", "good", "wrong");
      assertThat(stranger.winners(FIRST)).isEmpty();
    }
    assertThat(home.resolve("history.sqlite")).exists();
  }

  @Test
  void theLastTimingIsKept() {
    Timing last = new Timing(0.25, 0.5, 1L << 40, Instant.EPOCH);
    try (History history = new History(folder, "here")) {
      history.recordTiming(FIRST.identity(), new Timing(9, 1, 1, Instant.EPOCH));
      history.recordTiming(FIRST.identity(), last);
      assertThat(history.timing(FIRST.identity())).contains(last);
      assertThat(history.timing(SECOND.identity())).isEmpty();
    }
  }

  @Test
  void theFirstReleasesChoicesOfAJvmBecomeTheirIds() throws SQLException {
    Subject jvm = new Subject(FIRST.identity(), "java App");
    try (History history = new History(folder, "here")) {
      history.recordAttempt(jvm, "an archive of its classes; huge pages; C1 only", 2);
      history.recordAttempt(jvm, "", 1);
      history.recordAttempt(SECOND, "C1 only", 2);
    }
    execute("PRAGMA user_version = 5");

    try (History history = new History(folder, "here")) {
      assertThat(history.attempted(jvm))
          .containsExactly("[\"archive\",\"huge-pages\",\"c1-only\"]", "[]");
      assertThat(history.attempted(SECOND)).containsExactly("C1 only");
    }
  }

  @Test
  void aFormatFromBeforeTheFirstReleaseIsRefused() throws SQLException {
    execute("PRAGMA user_version = 4");
    assertThatThrownBy(() -> new History(folder, "here"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("format 4, which is older than any release");
  }

  @Test
  void updatesThatFailHalfWayLeaveNothing() {
    try (HistoryFile file = new HistoryFile(folder)) {
      Runnable updates =
          () -> {
            file.update(
                "INSERT INTO jit_pull (machine, subject, plan, cost) VALUES ('', '', '', 0)");
            file.update("INSERT INTO missing VALUES (1)");
          };
      assertThatThrownBy(() -> file.atomically(updates)).isInstanceOf(BadInput.class);
      assertThat(file.column("SELECT plan FROM jit_pull")).isEmpty();
    }
  }

  @Test
  void experienceIsOfOneCandidateOnOneMachine() {
    Subject unlike = new Subject(Digest.of(List.of("third")), "stencil");
    try (History history = new History(folder, "here");
        History stranger = new History(folder, "elsewhere")) {
      history.recordExperience(unlike, "tiles", new Cost(5, 6), OptionalDouble.empty());
      history.recordExperience(FIRST, "tiles", new Cost(9, 9), OptionalDouble.of(3));
      history.recordExperience(FIRST, "tiles", new Cost(1, 2), OptionalDouble.empty());
      history.recordExperience(FIRST, "threads", new Cost(1, 2), OptionalDouble.of(2));
      assertThat(history.experience(SECOND, "tiles"))
          .containsExactly(
              new Experience(true, new Cost(1, 2), OptionalDouble.of(3)),
              new Experience(false, new Cost(5, 6), OptionalDouble.empty()));
      assertThat(stranger.experience(SECOND, "tiles")).isEmpty();
    }
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("history.sqlite"));
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  @Test
  void aNewerFormatIsRefused() throws SQLException {
    execute("PRAGMA user_version = 99");
    assertThatThrownBy(() -> new History(folder, "here"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("format 99");
  }

  @Test
  void aDamagedFileIsNamed() throws IOException {
    Files.writeString(folder.resolve("history.sqlite"), "not a database ".repeat(100));
    assertThatThrownBy(() -> new History(folder, "here"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("history.sqlite");
  }
}
