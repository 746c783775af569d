package dev.afina.exec.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the program is run.
 *
 * @param root the user's folder that runs and patches are relative to
 * @param executable the real path of the linked program that may be replaced, if the user has named
 *     one
 * @param network whether the runs keep the machine's network
 */
public record Workload(Path root, List<Run> runs, Optional<Path> executable, boolean network) {
  public Workload {
    runs = List.copyOf(runs);
  }

  /** Whether some run sets or uses the {@code variable}, in its {@code env} or in its command. */
  public boolean mentions(String variable) {
    return runs.stream()
        .anyMatch(
            run -> run.environment().containsKey(variable) || run.command().contains(variable));
  }

  /** The text by which results and the history list it. */
  public String label() {
    return runs.stream().map(Run::label).collect(Collectors.joining("; "));
  }

  /** Empty unless its runs are servers. They all have the same. */
  public Optional<Service.Goal> serviceGoal() {
    return runs.stream()
        .flatMap(run -> Stream.ofNullable(run.service()))
        .map(Service::goal)
        .findFirst();
  }
}
