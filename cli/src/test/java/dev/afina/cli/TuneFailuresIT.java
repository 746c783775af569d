package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code afina tune} does when there is nothing to gain, or it is stopped. */
@Isolated
final class TuneFailuresIT {
  /** Names its process and a child's in the file STARTED, and never ends. */
  private static final String ENDLESS =
      """
      #include <stdio.h>
      #include <unistd.h>
      int main(void) {
        int child = fork();
        if (child) {
          FILE *started = fopen(STARTED, "w");
          fprintf(started, "%d %d", getpid(), child);
          fclose(started);
        } else {
          setsid();
        }
        for (;;) pause();
      }
      """;

  private static final int POLL_MILLISECONDS = 50;

  @TempDir Path temporary;
  private Shell shell;
  private Path scratchParent;
  private Path started;

  @BeforeEach
  void openShell() throws IOException {
    scratchParent = Files.createDirectory(temporary.resolve("tmp"));
    started = temporary.resolve("started");
    shell = Shell.under(temporary).with("TMPDIR", scratchParent.toString());
    shell.write("endless.c", ENDLESS.replace("STARTED", '"' + started.toString() + '"'));
  }

  private void assertFails(Finished finished, String... phrases) {
    assertThat(finished.status()).as("%s", finished).isEqualTo(2);
    assertThat(finished.err()).contains(phrases).doesNotContain("\tat ");
    assertThat(scratchParent).isEmptyDirectory();
  }

  @Test
  void aFailedBuildShowsTheCompilersError() throws Exception {
    shell.write("bad.c", "int main(void) {\n  return missing;\n}\n");
    assertFails(shell.afina("tune", "bad.c"), "does not build", "\nbad.c:2:", "missing");
  }

  @Test
  void aCrashNamesItsSignal() throws Exception {
    shell.write("crash.c", "int main(void) { return *(volatile int *)0; }\n");
    assertFails(shell.afina("tune", "crash.c"), "SIGSEGV");
  }

  @Test
  void aProgramThatNeverEndsOutlastsTheBudget() throws Exception {
    assertFails(shell.afina("tune", "--budget", "8s", "endless.c"), "budget of 8 s");
    assertThat(survivors()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tune missing.c               | missing.c: no such file
          tune                         | no afina.toml
          tune -- ./program            | no such file
          tune --on slurm -- java -jar | srun
          tune --budget soon endless.c | 90s, 10m or 2h
          tune --threads 0 endless.c   | --threads must be
          """)
  void badUsageIsNamed(String line, String phrase) throws Exception {
    assertFails(shell.afina(line.split(" ", -1)), phrase);
  }

  @Test
  void aMissingCompilerIsNamed() throws Exception {
    assertFails(
        shell.with("CC", "no-such-cc").afina("tune", "endless.c"), "no-such-cc is not installed");
  }

  @Test
  void aBuildThatCompilesNoSourceIsRefused() throws Exception {
    shell.write("afina.toml", "sources = ['*.c']\nbuild = 'true'\n[[run]]\ncommand = 'true'\n");
    assertFails(shell.afina("tune"), "not seen to compile");
  }

  @Test
  void aBuildThatHidesTheCompilersErrorIsNamed() throws Exception {
    shell.write("bad.c", "int main(void) { return missing; }\n");
    shell.write(
        "afina.toml",
        "sources = ['bad.c']\nbuild = 'cc bad.c; true'\n[[run]]\ncommand = './a.out'\n");
    assertThat(shell.afina("tune").err())
        .contains("status 0 after an error of the compiler", "bad.c");
  }

  @Test
  void withoutAUsableNestEachLoopGetsItsReason() throws Exception {
    shell.write(
        "prints.c",
        "#include <stdio.h>\nint main(void) {\n  for (int i = 0; i < 9; i++) puts(\"\");\n}\n");
    Finished finished = shell.afina("tune", "prints.c");
    assertThat(finished.status()).isEqualTo(1);
    assertThat(finished.err()).contains("prints.c:3:");
    assertThat(shell.read("afina-out/result.json"))
        .contains("\"nothing-to-try\"", "\"speedup\" : null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  @Timeout(120)
  void aSignalLeavesNoProcessAndNoFile(String signal) throws Exception {
    // A build that runs in the background hands down an ignored SIGINT.
    List<String> command =
        List.of("env", "--default-signal", Shell.LAUNCHER.toString(), "tune", "endless.c");
    Path errors = temporary.resolve("errors");
    Process afina = shell.prepare(command).redirectError(errors.toFile()).start();
    while (started.toFile().length() == 0) {
      assertThat(afina.isAlive()).isTrue();
      Thread.sleep(POLL_MILLISECONDS);
    }
    assertThat(survivors()).hasSize(2);
    shell.outputOf("sh", "-c", "kill -" + signal + " " + afina.pid());
    afina.waitFor();
    while (signal.equals("KILL") && scratchParent.toFile().list().length > 0) {
      Thread.sleep(POLL_MILLISECONDS);
    }

    assertThat(survivors()).isEmpty();
    assertThat(scratchParent).isEmptyDirectory();
    assertThat(shell.folder().toFile().list()).containsExactly("endless.c");
    assertThat(Files.readString(errors)).doesNotContain("error");
  }

  /** A process that nobody has waited for yet is still listed, but has no command. */
  private List<String> survivors() throws IOException {
    return Stream.of(Files.readString(started).split(" ", -1))
        .filter(pid ->
            ProcessHandle.of(Long.parseLong(pid)).flatMap(it -> it.info().command()).isPresent())
        .toList();
  }
}
