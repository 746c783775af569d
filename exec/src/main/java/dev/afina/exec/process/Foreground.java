package dev.afina.exec.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * One real run of the user's program. Unlike a trial it shares the user's terminal, has no time
 * limit, and goes on if Afina is killed.
 */
public record Foreground(List<String> words, Path directory, Map<String, String> environment) {
  /**
   * Returns the program's exit status. A signal to stop is meant for the program, and Afina
   * outlives it.
   */
  public int run() throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory.toFile()).inheritIO();
    builder.environment().clear();
    builder.environment().putAll(environment);
    CompletableFuture<Process> started = new CompletableFuture<>();
    // The terminal sends Ctrl-C to the program too.
    try (Trap _ = new Trap("INT", () -> {});
        Trap _ = new Trap("TERM", () -> started.join().destroy())) {
      started.complete(builder.start());
      return started.join().waitFor();
    }
  }
}
