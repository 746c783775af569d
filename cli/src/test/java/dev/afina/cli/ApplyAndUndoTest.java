package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.tuner.change.ChangeFolder;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ApplyAndUndoTest {
  private Shell shell;
  private ChangeFolder out;

  @BeforeEach
  void leaveAResult(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
    FileChange change = new FileChange(shell.write("src/a.c", "slow\n"), "slow\n", "fast\n");
    out = new ChangeFolder(shell.folder().resolve("afina-out"));
    out.write(ChangeSet.of(shell.folder(), List.of(change)));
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
    out.clear();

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
    out.clear();

    assertThat(shell.afinaInProcess("apply").status()).isEqualTo(1);
    assertThat(shell.afinaInProcess("apply", "--out", "nowhere").status()).isEqualTo(2);
  }
}
