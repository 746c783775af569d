package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gets Afina's copy of a program.
 *
 * @param afina the launcher
 * @param budget as {@code afina tune} takes it
 * @param earlier the folder of a run whose tuned copies spare a new search
 */
record Tuner(Path afina, String budget, Optional<Path> earlier) {
  /** Afina keeps to its budget, so this only ends one that hangs. */
  static final Duration LIMIT = Duration.ofHours(6);

  private static final String OUT = "afina-out";
  private static final String RESULT = OUT + "/result.json";
  private static final int NOTHING_GAINED = 1;

  /** Where a faster copy is left, relative to the workbench. */
  static String copyOf(Program program) {
    return OUT + "/src/" + program.fileName();
  }

  /** Tunes a Java or linked program in place. Returns whether that gained anything. */
  static boolean tuneCommand(Path afina, String budget, List<String> words, RunDirectory directory)
      throws IOException, InterruptedException, BenchmarkException {
    List<String> command =
        new ArrayList<>(List.of(afina.toString(), "tune", "--budget", budget, "--"));
    command.addAll(words);
    RunDirectory.Run run = directory.run("tune", command, LIMIT);
    return run.status() != NOTHING_GAINED && run.orThrow().status() == 0;
  }

  TuningSummary tune(Program program, RunDirectory directory)
      throws IOException, InterruptedException, BenchmarkException {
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
    Path result = directory.folder().resolve(RESULT);
    if (!Files.exists(result)) {
      throw new BenchmarkException("afina tune did not write " + result);
    }
    return TuningSummary.parse(Files.readString(result));
  }

  private void search(Program program, RunDirectory directory)
      throws IOException, InterruptedException, BenchmarkException {
    List<String> command =
        List.of(
            afina.toString(),
            "tune",
            program.fileName(),
            "--out",
            OUT,
            "--budget",
            budget,
            "--threads",
            Integer.toString(RunDirectory.THREADS));
    RunDirectory.Run run = directory.run("tune", command, LIMIT);
    if (run.status() != NOTHING_GAINED) {
      run.orThrow();
    }
  }
}
