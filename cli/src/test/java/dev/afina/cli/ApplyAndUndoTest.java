package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ApplyAndUndoTest {
  private Shell shell;

  @BeforeEach
  void leaveAResult(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
    FileChange change = new FileChange(shell.write("src/a.c", "slow\n"), "slow\n", "fast\n");
    Map<Path, Path> inputs =
        Map.of(shell.write("a.h", "header"), shell.write("../frozen.h", "header"));
    try (OutFolder out = lock()) {
      out.storeWinner(
          new OutFolder.Winner(
              Optional.of(ChangeSet.of(shell.folder(), List.of(change))), Map.of(), inputs));
      out.storeResult(
          "{\"format\": 1, \"verdict\": \"faster\", \"changes\": [], \"next\": [\"afina apply\"]}");
    }
  }

  private OutFolder lock() throws IOException {
    return OutFolder.lock(shell.folder().resolve("afina-out"));
  }

  private void dropWinner() throws IOException {
    try (OutFolder out = lock()) {
      out.storeWinner(new OutFolder.Winner(Optional.empty(), Map.of(), Map.of()));
    }
  }

  @Test
  void aStaleWinnerIsMarkedAndNotAppliedButCanBeUndone() throws IOException {
    shell.afinaInProcess("report");
    shell.afinaInProcess("apply");
    shell.write("a.h", "edited");

    assertThat(shell.afinaInProcess("undo", "--out", "afina-out").status()).isZero();
    Finished apply = shell.afinaInProcess("apply");

    assertThat(apply.status()).isEqualTo(1);
    assertThat(apply.err()).startsWith("a.h:1:1: error: ").contains("[stale-winner]");
    assertThat(shell.read("src/a.c")).isEqualTo("slow\n");
    assertThat(shell.read("afina-out/report.html"))
        .contains("<title>Afina: Stale")
        .doesNotContain("afina apply");
  }

  @Test
  void anEarlierWinnerIsReportedAsSuchAndStillApplies() throws IOException {
    try (OutFolder out = lock()) {
      out.storeResult("{\"format\": 1, \"verdict\": \"no-gain\"}");
    }
    shell.afinaInProcess("report");

    String[] latestAndEarlier = shell.read("afina-out/report.html").split("<h2>Earlier", 2);
    assertThat(latestAndEarlier[0]).contains("No gain").doesNotContain("The changes");
    assertThat(latestAndEarlier[1]).contains("The changes");
    assertThat(shell.afinaInProcess("apply").out()).isEqualTo("Changed src/a.c\n");
  }

  @Test
  void applyRespectsTheLock() throws IOException {
    try (var _ = lock()) {
      assertThat(shell.afinaInProcess("apply").err()).contains("[out-folder-in-use]");
    }
    assertThat(shell.read("src/a.c")).isEqualTo("slow\n");
  }

  @Test
  void theUsersOwnRecordsAreNotCalledDamaged() throws IOException {
    shell.write("mine/changes.json", "[1, 2");
    shell.write("mine/result.json", "{\"verdict\": \"converged\"}");

    assertThat(shell.afinaInProcess("apply", "--out", "mine").err()).contains("[nothing-to-apply]");
    assertThat(shell.afinaInProcess("undo", "--out", "mine").err()).contains("[nothing-to-undo]");
    assertThat(shell.afinaInProcess("report", "--out", "mine").err()).contains("[no-result]");
    assertThat(shell.folder().resolve("mine").toFile().list()).hasSize(2);
  }

  @Test
  void eachIsClearWhenRepeated() throws IOException {
    assertThat(shell.afinaInProcess("apply")).isEqualTo(new Finished(0, "Changed src/a.c\n", ""));
    assertThat(shell.afinaInProcess("apply").out()).startsWith("Already applied");
    assertThat(shell.read("src/a.c")).isEqualTo("fast\n");
    assertThat(shell.afinaInProcess("undo")).isEqualTo(new Finished(0, "Restored src/a.c\n", ""));
    assertThat(shell.afinaInProcess("undo").out()).startsWith("Already undone");
    assertThat(shell.read("src/a.c")).isEqualTo("slow\n");
  }

  @Test
  void bothWorkFromASubfolderOfAProject() throws IOException {
    shell.write("afina.toml", "");

    assertThat(shell.in("src").afinaInProcess("apply").out()).isEqualTo("Changed a.c\n");
    assertThat(shell.in("doc").afinaInProcess("undo").status()).isZero();
    assertThat(shell.read("src/a.c")).isEqualTo("slow\n");
  }

  @Test
  void undoKeepsAnEditMadeAfterApply() throws IOException {
    shell.afinaInProcess("apply");
    shell.write("src/a.c", "fast and mine\n");

    Finished undo = shell.afinaInProcess("undo");

    assertThat(undo.status()).isEqualTo(1);
    assertThat(undo.err()).startsWith("src/a.c:1:1: error: ").contains("[file-changed]");
    assertThat(shell.read("src/a.c")).isEqualTo("fast and mine\n");
  }

  @Test
  void undoOutlivesTheOutFolder() throws IOException {
    shell.afinaInProcess("apply");
    dropWinner();

    assertThat(shell.afinaInProcess("undo").status()).isZero();
    assertThat(shell.read("src/a.c")).isEqualTo("slow\n");
  }

  @Test
  void undoTakesBackAPatchThatWasAppliedByHand() throws Exception {
    shell.outputOf("patch", "-p1", "-i", "afina-out/afina.patch");

    assertThat(shell.afinaInProcess("undo").status()).isZero();
    assertThat(shell.read("src/a.c")).isEqualTo("slow\n");
  }

  @Test
  void undoLeavesOtherFoldersAloneUnlessToldWhere() throws IOException {
    shell.afinaInProcess("apply");
    Shell elsewhere = shell.in("../elsewhere");

    assertThat(elsewhere.afinaInProcess("undo").status()).isEqualTo(1);
    assertThat(shell.read("src/a.c")).isEqualTo("fast\n");
    assertThat(elsewhere.afinaInProcess("undo", "--out", "../work/afina-out").status()).isZero();
    assertThat(shell.read("src/a.c")).isEqualTo("slow\n");
  }

  @Test
  void applyTellsAMissingFolderFromOneWithoutAWinner() throws IOException {
    dropWinner();

    assertThat(shell.afinaInProcess("apply").status()).isEqualTo(1);
    assertThat(shell.afinaInProcess("apply", "--out", "nowhere").status()).isEqualTo(2);
  }
}
