package dev.afina.layout.deploy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files that profiled runs have left: {@code start.PID} for each run, and {@code
 * profile.PID.fdata} for each process.
 */
record ProfileSpool(Path folder) {
  private static final String MARKER = "start.";

  /**
   * A run that is over.
   *
   * @param profiles none if it was killed
   */
  record FinishedRun(Path marker, List<Path> profiles) {
    Instant start() {
      return timeOf(marker);
    }

    double seconds() {
      return Duration.between(start(), timeOf(profiles.getLast())).toMillis() / 1e3;
    }

    void delete() throws IOException {
      for (Path profile : profiles) {
        Files.delete(profile);
      }
      Files.delete(marker);
    }
  }

  /**
   * The oldest first. The profile of a forked process goes with the last run that began before it.
   */
  List<FinishedRun> finished() throws IOException {
    List<Path> files = files();
    Map<Long, FinishedRun> runs = new LinkedHashMap<>();
    files.stream()
        .filter(ProfileSpool::isMarker)
        .forEach(marker -> runs.put(processOf(marker), new FinishedRun(marker, new ArrayList<>())));
    Optional<FinishedRun> latest = runs.values().stream().findFirst();
    for (Path file : files) {
      Optional<FinishedRun> own = Optional.ofNullable(runs.get(processOf(file)));
      if (isMarker(file)) {
        latest = own;
      } else if (!isRunning(file)) {
        (own.isPresent() ? own : latest).ifPresent(run -> run.profiles.add(file));
      }
    }
    return runs.values().stream().filter(run -> !isRunning(run.marker)).toList();
  }

  void empty() throws IOException {
    for (Path file : files()) {
      Files.delete(file);
    }
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              file -> file.getFileName().toString().matches("(start|profile)\\.\\d+(\\.fdata)?"))
          .sorted(Comparator.comparing(ProfileSpool::timeOf).thenComparing(file -> !isMarker(file)))
          .toList();
    }
  }

  private static boolean isMarker(Path file) {
    return file.getFileName().toString().startsWith(MARKER);
  }

  private static long processOf(Path file) {
    return Long.parseLong(file.getFileName().toString().replaceAll("\\D", ""));
  }

  /** Checks the command too, since the process id may have been reused. */
  private static boolean isRunning(Path file) {
    return ProcessHandle.of(processOf(file))
        .filter(process ->
            process.info().command().filter(it -> it.contains("/instrumented")).isPresent())
        .isPresent();
  }

  private static Instant timeOf(Path file) {
    return Instant.ofEpochMilli(file.toFile().lastModified());
  }
}
