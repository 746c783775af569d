package dev.afina.bench;

import static dev.afina.bench.RunDirectory.AFINA;
import static dev.afina.bench.RunDirectory.concat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Gets Afina's copy of a program.
 *
 * @param budget as {@code afina tune} takes it
 * @param earlier the folder of a run whose tuned copies spare a new search
 */
record Tuner(String budget, Optional<Path> earlier) {
  /** Afina keeps to its budget, so this only ends one that hangs. */
  static final Duration LIMIT = Duration.ofHours(6);

  static final String OUT = "afina-out";
  private static final String RESULT = OUT + "/result.json";
  private static final int NOTHING_GAINED = 1;

  /** Where a faster copy is left, relative to the run directory. */
  static String copyOf(Program program) {
    return OUT + "/src/" + program.fileName();
  }

  /**
   * Tunes a Java or linked program with {@code only} those optimizations. Returns whether that
   * gained anything.
   */
  static boolean tuneCommand(String budget, String only, List<String> words, RunDirectory directory)
      throws IOException, InterruptedException {
    return gains(concat(List.of("--only", only, "--budget", budget, "--"), words), directory);
  }

  /** Runs {@code afina tune}, which must reach a verdict. Returns whether that is "faster". */
  static boolean gains(List<String> arguments, RunDirectory directory)
      throws IOException, InterruptedException {
    RunDirectory.Run run = directory.run("tune", concat(List.of(AFINA, "tune"), arguments), LIMIT);
    return run.status() != NOTHING_GAINED && run.orThrow().status() == 0;
  }

  Summary tune(Program program, RunDirectory directory) throws IOException, InterruptedException {
    Optional<Path> tuned =
        earlier
            .map(run -> run.resolve(program.fileName()))
            .filter(folder -> Files.exists(folder.resolve(RESULT)));
    if (tuned.isPresent()) {
      Files.createSymbolicLink(
          directory.folder().resolve(OUT), tuned.get().resolve(OUT).toRealPath());
    } else {
      search(program, directory);
    }
    return Summary.parse(resultIn(directory));
  }

  /** The text of the result.json that a tuning left. */
  static String resultIn(RunDirectory directory) throws IOException {
    Path result = directory.folder().resolve(RESULT);
    if (!Files.exists(result)) {
      throw new BenchmarkException("afina tune did not write " + result);
    }
    return Files.readString(result);
  }

  private void search(Program program, RunDirectory directory)
      throws IOException, InterruptedException {
    // The benchmark builds the tuned copy with its own flags, so only the loops may change.
    List<String> arguments =
        List.of(
            program.fileName(),
            "--only",
            "loops",
            "--out",
            OUT,
            "--budget",
            budget,
            "--threads",
            Integer.toString(RunDirectory.THREADS));
    gains(arguments, directory);
  }

  /**
   * How {@code afina tune} went, as its result.json tells.
   *
   * @param halfGainSeconds when it first reached the square root of its confirmed speed-up
   */
  record Summary(boolean faster, OptionalDouble halfGainSeconds) {
    static Summary parse(String json) throws IOException {
      JsonNode result = new ObjectMapper().readTree(json);
      if (!result.path("verdict").asText().equals("faster")) {
        return new Summary(false, OptionalDouble.empty());
      }
      double half = Math.sqrt(result.path("speedup").path("estimate").asDouble());
      return new Summary(
          true,
          result
              .path("progress")
              .valueStream()
              .filter(point -> point.path("speedup").asDouble() >= half)
              .mapToDouble(point -> point.path("seconds").asDouble())
              .min());
    }
  }
}
