package dev.afina.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder in which commands run, one at a time and all under the same conditions. */
record RunDirectory(Path folder) {
  static final int THREADS = 2;

  /** The root of the checkout, in which {@code bench/run} starts. */
  static final Path ROOT = Path.of("").toAbsolutePath();

  static final String AFINA = ROOT.resolve("afina").toString();

  private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(3);

  /** These would change Afina's compiler or flags, or keep OpenBLAS from its fastest kernel. */
  private static final List<String> UNSET =
      List.of(
          "CC",
          "CXX",
          "FC",
          "CFLAGS",
          "CXXFLAGS",
          "FFLAGS",
          "CPPFLAGS",
          "LDFLAGS",
          "OPENBLAS_CORETYPE",
          "OPENBLAS_L2_SIZE");

  /**
   * A command that has ended.
   *
   * @param seconds from its start to its end, by the wall clock
   * @param log holds its standard error
   */
  record Run(List<String> command, int status, double seconds, Output output, Path log) {
    Run orThrow() {
      if (status != 0) {
        throw new BenchmarkException(
            "%s ended with status %d; see %s".formatted(command.getFirst(), status, log));
      }
      return this;
    }

    BenchmarkException wrongResult() {
      return new BenchmarkException(
          String.join(" ", command) + " printed other results:\n" + output.text());
    }
  }

  /** Makes the folder for one benchmark, which times each command {@code runs} times. */
  static RunDirectory create(int runs) throws IOException {
    if (runs < 1) {
      throw new BenchmarkException("--runs must be at least 1");
    }
    Path folder = Files.createTempDirectory(ROOT.resolve("bench/target"), "run-");
    System.err.println("Builds and logs are kept in " + folder);
    return new RunDirectory(folder);
  }

  RunDirectory subdirectory(String name) throws IOException {
    return new RunDirectory(Files.createDirectory(folder.resolve(name)));
  }

  /** Runs {@code afina}, which must succeed. */
  Run afina(String logName, String... arguments) throws IOException, InterruptedException {
    return run(logName, concat(List.of(AFINA), List.of(arguments))).orThrow();
  }

  String agentJar() throws IOException, InterruptedException {
    return afina("agent", "jit", "agent").output().text().strip();
  }

  static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  Run run(String logName, List<String> command) throws IOException, InterruptedException {
    return run(logName, command, DEFAULT_LIMIT);
  }

  Run run(String logName, List<String> command, Duration limit)
      throws IOException, InterruptedException {
    return execute(logName, command, limit, THREADS)
        .orElseThrow(() -> overdue(command.getFirst(), limit));
  }

  /** Runs a build, which must succeed. */
  Run run(Invocation invocation) throws IOException, InterruptedException {
    return runWithin(DEFAULT_LIMIT, invocation)
        .orElseThrow(() -> overdue(invocation.command().getFirst(), DEFAULT_LIMIT))
        .orThrow();
  }

  /** Empty if the build had to be stopped. */
  Optional<Run> runWithin(Duration limit, Invocation invocation)
      throws IOException, InterruptedException {
    return execute(invocation.logName(), invocation.command(), limit, invocation.threads());
  }

  private static BenchmarkException overdue(String executable, Duration limit) {
    return new BenchmarkException(
        "%s did not end within %d s".formatted(executable, limit.toSeconds()));
  }

  private Optional<Run> execute(String logName, List<String> command, Duration limit, int threads)
      throws IOException, InterruptedException {
    Path output = folder.resolve(logName + ".out");
    Path log = folder.resolve(logName + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(output.toFile())
            .redirectError(log.toFile());
    setConditions(builder.environment(), threads);

    long start = System.nanoTime();
    Process process = builder.start();
    if (!process.waitFor(limit)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
      return Optional.empty();
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    Output printed = new Output(Files.readString(output, ISO_8859_1));
    return Optional.of(new Run(command, process.exitValue(), seconds, printed, log));
  }

  private void setConditions(Map<String, String> environment, int threads) {
    UNSET.forEach(environment::remove);
    environment.put("AFINA_HOME", folder.resolve("afina-home").toString());
    environment.put("OMP_NUM_THREADS", Integer.toString(threads));
    environment.put("OPENBLAS_NUM_THREADS", Integer.toString(threads));
    environment.put("OMP_PROC_BIND", "true");
  }
}
