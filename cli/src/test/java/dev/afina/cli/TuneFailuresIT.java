package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
  /** Starts a child in another session, and never ends. */
  private static final String ENDLESS =
      """
      #include <unistd.h>
      int main(void) {
        if (!fork()) setsid();
        for (;;) pause();
      }
      """;

  private static final int POLL_MILLISECONDS = 50;

  @TempDir Path temporary;
  private Shell shell;
  private Path scratchParent;

  @BeforeEach
  void openShell() throws IOException {
    scratchParent = Files.createDirectory(temporary.resolve("tmp"));

    shell = Shell.under(temporary).with("TMPDIR", scratchParent.toString());
    shell.write("endless.c", ENDLESS);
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
  void aProgramThatFailsIsRefusedUnlessItsStatusIsNamed() throws Exception {
    shell.write("stop.f90", "print *, 'no mesh'\ncall exit(3)\nend\n");

    assertFails(shell.afina("tune", "stop.f90"), "exited with status 3", "no mesh", "--status 3");
    assertFails(shell.afina("tune", "--status", "4", "stop.f90"), "exited with status 3");
    assertThat(shell.afina("tune", "--status", "3", "stop.f90").out()).contains("Nothing to try");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"$0\" tune reads.c < input",
        "(sleep 3; cat input) | \"$0\" tune reads.c",
        "echo 7 | \"$0\" tune"
      })
  void standardInputReachesTheProgram(String line) throws Exception {
    shell.write("input", "7\n");
    shell.write("reads.c", "#include <stdio.h>\nint main(void) { return getchar() != '7'; }\n");
    shell.write(
        "afina.toml",
        """
        sources = ["reads.c"]
        build = "cc reads.c"
        run = [{command = "./a.out"}, {command = "./a.out"}]
        """);

    Finished finished = shell.run(List.of("sh", "-c", line, Shell.LAUNCHER.toString()));

    assertThat(finished.out()).as("%s", finished).contains("Nothing to try");
  }

  @Test
  void aProgramThatNeverEndsOutlastsTheBudget() throws Exception {
    assertFails(
        shell.afina("tune", "--budget", "8s", "endless.c", "--", marker()), "budget of 8 s");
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
          tune --only none endless.c   | no optimization
          tune --only jit endless.c    | offers nothing
          tune --status 300 endless.c  | from 0 to 255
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
  void aSignalLeavesNoProcessAndAtMostTheLock(String signal) throws Exception {
    // A build that runs in the background hands down an ignored SIGINT.
    List<String> command =
        List.of(
            "env",
            "--default-signal",
            Shell.LAUNCHER.toString(),
            "tune",
            "endless.c",
            "--",
            marker());
    Path errors = temporary.resolve("errors");
    Process afina = shell.prepare(command).redirectError(errors.toFile()).start();
    while (survivors().size() < 2) {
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
    if (signal.equals("KILL")) {
      // Only its holder can remove the lock's file safely. The next Afina takes it over.
      Files.delete(shell.folder().resolve("afina-out/.afina-lock"));
      Files.delete(shell.folder().resolve("afina-out"));
    }
    assertThat(shell.folder().toFile().list()).containsExactly("endless.c");
    assertThat(Files.readString(errors)).doesNotContain("error");
  }

  /** An argument by which this test knows its own program. */
  private String marker() {
    return temporary.getFileName().toString();
  }

  /** A process that nobody has waited for yet is still listed, but has no command. */
  private List<ProcessHandle> survivors() {
    return ProcessHandle.allProcesses()
        .filter(process ->
            process
                .info()
                .commandLine()
                .filter(line -> line.matches("\\S*endless.afina " + marker()))
                .isPresent())
        .toList();
  }
}
