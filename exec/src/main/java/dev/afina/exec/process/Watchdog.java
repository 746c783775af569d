package dev.afina.exec.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.Resource;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that outlives Afina just long enough to end its children and remove its scratch folder.
 * It waits on a pipe, which the kernel closes even when Afina is killed.
 */
final class Watchdog {
  private static final String ENTER_SESSION = ": >\"$0/$$\" && ulimit -c 0 && exec \"$@\"";
  private static final int EXIT_SECONDS = 60;

  private final Process process;
  private final Path sessions;

  Watchdog(Path scratch) throws IOException {
    sessions = Files.createDirectory(scratch.resolve("sessions"));
    String script = new Resource(Watchdog.class, "watchdog.sh").text();
    process =
        new ProcessBuilder("setsid", "sh", "-c", script, "afina-watchdog", scratch.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  /** The command that runs {@code words} as the leader of a session that this watchdog knows. */
  List<String> watched(List<String> words) {
    return Stream.concat(
            Stream.of("setsid", "sh", "-c", ENTER_SESSION, sessions.toString()), words.stream())
        .toList();
  }

  /** Returns when nothing is left of the session that {@code leader} began. */
  void endSession(Process leader) throws IOException {
    ask(Long.toString(leader.pid()));
  }

  /** Ends all sessions, and lets no new one begin. */
  void endAll() throws IOException {
    ask("all");
  }

  private synchronized void ask(String request) throws IOException {
    BufferedWriter requests = process.outputWriter(UTF_8);
    requests.write(request + "\n");
    requests.flush();
    if (process.inputReader(UTF_8).readLine() == null) {
      throw new IOException("the process that watches Afina's children has died");
    }
  }

  /** Returns when all sessions have ended and the scratch folder is gone. */
  synchronized void dismiss() throws IOException, InterruptedException {
    process.getOutputStream().close();
    process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS);
  }
}
