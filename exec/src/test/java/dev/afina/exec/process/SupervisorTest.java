package dev.afina.exec.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
final class SupervisorTest {
  @TempDir Path folder;

  private Completion run(Supervisor supervisor, String line, double limitSeconds)
      throws IOException {
    return supervisor.run(
        new Command(
            Shell.running(line),
            folder,
            Map.of(),
            folder.resolve("out"),
            folder.resolve("err"),
            limitSeconds));
  }

  /** A process that nobody has waited for yet is still listed, but has no command. */
  private List<Long> survivors() throws IOException {
    List<Long> started =
        Files.readAllLines(folder.resolve("out")).stream().map(Long::valueOf).toList();
    assertThat(started).isNotEmpty();
    return started.stream()
        .filter(pid -> ProcessHandle.of(pid).flatMap(it -> it.info().command()).isPresent())
        .toList();
  }

  @Test
  void aTimeoutEndsDescendantsInOtherSessionsToo() throws IOException {
    try (Supervisor supervisor = new Supervisor(folder)) {
      Completion completion =
          run(supervisor, "sleep 600 & echo $!; setsid sleep 600 & echo $!; wait", 1);
      assertThat(completion.ending()).isEqualTo(Ending.OUT_OF_TIME);
      assertThat(survivors()).isEmpty();
    }
  }

  @Test
  void whatAChildLeavesRunningIsEnded() throws IOException {
    try (Supervisor supervisor = new Supervisor(folder)) {
      assertThat(run(supervisor, "sleep 600 & echo $!", 60).ending()).isEqualTo(Ending.SUCCESS);
      assertThat(survivors()).isEmpty();
    }
  }

  @Test
  void endingsAreToldApart() throws IOException {
    try (Supervisor supervisor = new Supervisor(folder)) {
      assertThat(run(supervisor, "kill -FPE $$", 60).ending().phrase()).isEqualTo("died of SIGFPE");
      assertThat(run(supervisor, "exit 255", 60).ending().phrase())
          .isEqualTo("exited with status 255");
      assertThat(run(supervisor, "truncate -s 2G out; sleep 600", 60).ending())
          .isEqualTo(Ending.FLOODED);
    }
  }

  @Test
  void longErrorsKeepTheirStartAndEnd() throws IOException {
    try (Supervisor supervisor = new Supervisor(folder)) {
      assertThat(run(supervisor, "seq 100000 >&2", 60).errors())
          .startsWith("1\n2\n")
          .endsWith("100000")
          .hasSizeLessThan(7000);
    }
  }

  @Test
  void quotedWordsStayText() throws IOException {
    try (Supervisor supervisor = new Supervisor(folder)) {
      run(supervisor, Shell.line(List.of("printf", "%s|", "it's", "$HOME; `x`", "", "*")), 60);
      assertThat(folder.resolve("out")).hasContent("it's|$HOME; `x`||*|");
    }
  }

  @Test
  void aChildsTemporaryFilesGoWithTheScratchFolder() throws IOException {
    try (Supervisor supervisor = new Supervisor(folder)) {
      run(supervisor, "mktemp", 60);
      assertThat(Files.readString(folder.resolve("out"))).startsWith(supervisor.scratch() + "/");
    }
  }

  @Test
  void closingRemovesTheScratchFolder() throws IOException {
    Path scratch;
    try (Supervisor supervisor = new Supervisor(folder)) {
      scratch = supervisor.scratch();
      Files.writeString(supervisor.newFolder("some").resolve("file"), "text");
    }
    assertThat(scratch).doesNotExist();
  }
}
