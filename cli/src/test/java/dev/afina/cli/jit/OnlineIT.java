package dev.afina.cli.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code afina jit serve} and {@code adapt}, with real JVMs. */
final class OnlineIT {
  /** It works until the file {@code stop} appears, and checks each of its results. */
  private static final String PROGRAM =
      """
      class Work {
        static long stir(long x) {
          for (int i = 0; i < 10_000; i++) x = x * 31 + (x >>> 7) + i;
          return x;
        }
      }
      public class Main {
        public static void main(String[] arguments) {
          long expected = Work.stir(1);
          while (!new java.io.File("stop").exists()) {
            for (int i = 0; i < 500; i++) if (Work.stir(1) != expected) throw new Error();
          }
          System.out.println("done");
          System.exit(7);
        }
      }
      """;

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final List<Process> started = new ArrayList<>();
  private Shell shell;

  @BeforeEach
  void build(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
    Jdk.build(shell, PROGRAM);
  }

  @AfterEach
  void stopAll() throws IOException {
    shell.write("stop", "");
    started.forEach(Process::destroy);
  }

  @Test
  void adaptRecompilesAHotMethodAndKeepsWhatItLearns() throws Exception {
    Process adapt =
        start(
            "adapt",
            Shell.LAUNCHER.toString(),
            "jit",
            "adapt",
            "--verbose",
            "--policy",
            "bandit",
            "--",
            Jdk.JDK_25.java(shell),
            "-Xlog:jit+compilation=debug:file=compiled",
            "-XX:MaxInlineSize=6",
            "-XX:FreqInlineSize=6",
            "-jar",
            "app.jar");
    await("adapt.err", "Work.stir(J)J: trying no-callees");
    shell.write("stop", "");

    assertThat(adapt.waitFor()).isEqualTo(7);
    assertThat(shell.read("adapt.out")).isEqualTo("done\n");
    assertThat(shell.read("compiled")).containsPattern("(?s) 4 +Work::stir.* 1 +Work::stir");
    assertThat(shell.afinaInProcess("jit", "export").out())
        .contains("\napp (online),Work.stir(J)J,");
  }

  @Test
  void theProgramGoesOnWhenItsServerIsKilled() throws Exception {
    Process server =
        start(
            "server",
            Shell.LAUNCHER.toString(),
            "jit",
            "serve",
            "--socket",
            "jit.sock",
            "--policy",
            "active");
    await("server.err", "listening");
    assertThat(Files.getPosixFilePermissions(shell.folder().resolve("jit.sock")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(shell.afinaInProcess("jit", "serve", "--socket", "jit.sock").err())
        .contains("another server listens");

    Process program =
        start(
            "program",
            Jdk.JDK_17.java(shell),
            shell.read("server.out").strip(),
            "-XX:MaxInlineSize=6",
            "-XX:FreqInlineSize=6",
            "-jar",
            "app.jar");
    await("server.err", "Work.stir(J)J: trying");
    server.destroyForcibly();
    await("program.err", "the program goes on without it");
    shell.write("stop", "");

    assertThat(program.waitFor()).isEqualTo(7);
    assertThat(shell.read("program.out")).isEqualTo("done\n");
  }

  @Test
  void aFileInTheSocketsPlaceIsKept() throws IOException {
    shell.write("notes", "mine");
    Finished served = shell.afinaInProcess("jit", "serve", "--socket", "notes");

    assertThat(served.status()).isEqualTo(2);
    assertThat(shell.read("notes")).isEqualTo("mine");
  }

  private Process start(String name, String... command) throws IOException {
    started.add(
        shell
            .prepare(List.of(command))
            .redirectOutput(shell.folder().resolve(name + ".out").toFile())
            .redirectError(shell.folder().resolve(name + ".err").toFile())
            .start());
    return started.getLast();
  }

  private void await(String file, String text) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!shell.read(file).contains(text) && Instant.now().isBefore(deadline)) {
      Thread.sleep(50);
    }
    assertThat(shell.read(file)).contains(text);
  }
}
