package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code kill -9} at seeded random moments. {@code -Dafina.kills=N} tries more. */
final class KillIT {
  private static final int KILLS = Integer.getInteger("afina.kills", 3);
  private static final int FILES = 150;

  private final Random random = new Random(9);
  private Shell shell;
  private Path scratchParent;

  @BeforeEach
  void openShell(@TempDir Path temporary) throws IOException {
    scratchParent = Files.createDirectory(temporary.resolve("tmp"));
    shell = Shell.under(temporary).with("TMPDIR", scratchParent.toString());
  }

  private void kill(int withinMilliseconds, String... arguments) throws Exception {
    Process afina =
        shell
            .prepare(
                Stream.concat(Stream.of(Shell.LAUNCHER.toString()), Stream.of(arguments)).toList())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    boolean _ = afina.waitFor(Duration.ofMillis(random.nextInt(withinMilliseconds)));
    afina.destroyForcibly().waitFor();
  }

  @Test
  @Timeout(1200)
  void tuneLeavesNothingBehindAndTheHistoryOpens() throws Exception {
    String program = Files.readString(Shell.CHECKOUT.resolve("examples/matmul.c"), ISO_8859_1);
    shell.write("matmul.c", program);
    for (int round = 0; round < KILLS; round++) {
      kill(KILLS > 3 ? 12_000 : 4000, "tune", "--budget", "12s", "matmul.c");
      while (scratchParent.toFile().list().length > 0) {
        Thread.sleep(50);
      }
      assertThat(shell.run(List.of("sh", "-c", "ls -l /proc/[0-9]*/cwd")).out())
          .doesNotContain(scratchParent.toString());
      assertThat(shell.read("matmul.c")).isEqualTo(program);
      assertThat(shell.afinaInProcess("history").status()).isZero();
    }
  }

  @Test
  void applyLeavesEachFileOldOrNewAndIsFinishedByTheNext() throws Exception {
    String old = "old\n".repeat(2000);
    String fresh = old + "new\n";
    List<FileChange> changes = new ArrayList<>();
    for (int file = 0; file < FILES; file++) {
      changes.add(new FileChange(shell.write("src/" + file + ".c", old), old, fresh));
    }
    shell.storeWinner(changes);
    long start = System.nanoTime();
    assertThat(shell.afina("apply").status()).isZero();
    int milliseconds = (int) ((System.nanoTime() - start) / 1_000_000);

    for (int round = 0; round < KILLS; round++) {
      assertThat(shell.afinaInProcess("undo").status()).isZero();
      assertThat(contents()).containsOnly(old);
      kill(milliseconds, "apply");
      assertThat(contents()).isSubsetOf(old, fresh);
      assertThat(shell.afinaInProcess("apply").status()).isZero();
      assertThat(contents()).containsOnly(fresh);
      assertThat(shell.folder().resolve("src").toFile().list()).hasSize(FILES);
    }
  }

  /** A limit on the size of files fails a write half way, as a full disk does. */
  @Test
  void applyWithoutRoomLosesNothing() throws Exception {
    FileChange change =
        new FileChange(shell.write("src/a.c", "old\n"), "old\n", "new\n".repeat(50_000));
    shell.storeWinner(List.of(change));
    assertThat(shell.afina("--help").status()).isZero();
    Finished cramped =
        shell.run(List.of("sh", "-c", "ulimit -f 100; \"$0\" apply", Shell.LAUNCHER.toString()));
    assertThat(cramped.status()).as("%s", cramped).isEqualTo(2);
    assertThat(cramped.err()).contains("File too large");
    assertThat(shell.read("src/a.c")).isEqualTo("old\n");
    assertThat(shell.folder().resolve("src").toFile().list()).containsExactly("a.c");
    assertThat(shell.afinaInProcess("apply").status()).isZero();
  }

  private Set<String> contents() throws IOException {
    Set<String> texts = new HashSet<>();
    for (int file = 0; file < FILES; file++) {
      texts.add(shell.read("src/" + file + ".c"));
    }
    return texts;
  }
}
