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
record Inbox(Path folder) {
  private static final String MARK = "start.";

  /**
   * A run that is over.
   *
   * @param profiles none if it was killed
   */
  record Parcel(Path mark, List<Path> profiles) {
    Instant start() {
      return timeOf(mark);
    }

    double seconds() {
      return Duration.between(start(), timeOf(profiles.getLast())).toMillis() / 1e3;
    }

    void delete() throws IOException {
      for (Path profile : profiles) {
        Files.delete(profile);
      }
      Files.delete(mark);
    }
  }

  /**
   * The oldest first. The profile of a forked process goes with the last run that began before it.
   */
  List<Parcel> finished() throws IOException {
    List<Path> files = files();
    Map<Long, Parcel> runs = new LinkedHashMap<>();
    files.stream()
        .filter(Inbox::isMark)
        .forEach(mark -> runs.put(processOf(mark), new Parcel(mark, new ArrayList<>())));
    Optional<Parcel> latest = runs.values().stream().findFirst();
    for (Path file : files) {
      Optional<Parcel> own = Optional.ofNullable(runs.get(processOf(file)));
      if (isMark(file)) {
        latest = own;
      } else if (!isRunning(file)) {
        (own.isPresent() ? own : latest).ifPresent(run -> run.profiles.add(file));
      }
    }
    return runs.values().stream().filter(run -> !isRunning(run.mark)).toList();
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
          .sorted(Comparator.comparing(Inbox::timeOf).thenComparing(file -> !isMark(file)))
          .toList();
    }
  }

  private static boolean isMark(Path file) {
    return file.getFileName().toString().startsWith(MARK);
  }

  private static long processOf(Path file) {
    return Long.parseLong(file.getFileName().toString().replaceAll("\\D", ""));
  }

  /** A process that has ended has no command, and one that merely has the same id has another. */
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
