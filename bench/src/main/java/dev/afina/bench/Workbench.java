package dev.afina.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A folder in which commands run, one at a time and all under the same conditions. */
record Workbench(Path folder) {
  static final int THREADS = 2;
  private static final Duration USUAL_LIMIT = Duration.ofMinutes(3);

  /** These would change Afina's compiler or flags, or keep OpenBLAS from its fastest kernel. */
  private static final List<String> UNSET =
      List.of("CC", "FC", "CFLAGS", "FFLAGS", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE");

  /**
   * A command that has ended.
   *
   * @param seconds from its start to its end, by the wall clock
   * @param log holds its standard error
   */
  record Run(List<String> command, int status, double seconds, Output output, Path log) {
    Run orThrow() throws Failure {
      if (status != 0) {
        throw new Failure(
            "%s ended with status %d; see %s".formatted(command.getFirst(), status, log));
      }
      return this;
    }
  }

  Run run(String logName, List<String> command) throws IOException, InterruptedException, Failure {
    return run(logName, command, USUAL_LIMIT);
  }

  Run run(String logName, List<String> command, Duration limit)
      throws IOException, InterruptedException, Failure {
    Path output = folder.resolve(logName + ".out");
    Path log = folder.resolve(logName + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(output.toFile())
            .redirectError(log.toFile());
    setConditions(builder.environment());

    long start = System.nanoTime();
    Process process = builder.start();
    if (!process.waitFor(limit)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new Failure(
          "%s did not end within %d s".formatted(command.getFirst(), limit.toSeconds()));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    Output printed = new Output(Files.readString(output, ISO_8859_1));
    return new Run(command, process.exitValue(), seconds, printed, log);
  }

  private void setConditions(Map<String, String> environment) {
    UNSET.forEach(environment::remove);
    environment.put("AFINA_HOME", folder.resolve("afina-home").toString());
    environment.put("OMP_NUM_THREADS", Integer.toString(THREADS));
    environment.put("OPENBLAS_NUM_THREADS", Integer.toString(THREADS));
    environment.put("OMP_PROC_BIND", "true");
  }
}
