package dev.afina.loops.search;

import dev.afina.build.FileSet;
import dev.afina.exec.workload.Project;
import dev.afina.loops.venue.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the user asks to have tuned, and how.
 *
 * @param directory the user's working folder
 * @param out the folder for results, as an absolute path
 * @param reassociate whether the command line lets real sums and products change their order
 * @param cluster where trials run, unless they do here
 */
public record TuneRequest(
    Target target,
    Path directory,
    Path out,
    Optional<Duration> budget,
    OptionalInt threads,
    Map<String, String> environment,
    boolean reassociate,
    Optional<Cluster> cluster) {

  /** One that asks for the same bits. */
  public TuneRequest(
      Target target,
      Path directory,
      Path out,
      Optional<Duration> budget,
      OptionalInt threads,
      Map<String, String> environment) {
    this(target, directory, out, budget, threads, environment, false, Optional.empty());
  }

  /** The two ways to name a program. */
  public sealed interface Target {}

  /** {@code afina tune FILE...} */
  public record OfFiles(FileSet files) implements Target {}

  /** {@code afina tune}, with an afina.toml. */
  public record OfProject(Project project) implements Target {}

  public TuneRequest reassociating() {
    return new TuneRequest(target, directory, out, budget, threads, environment, true, cluster);
  }

  public TuneRequest within(Optional<Duration> limit) {
    return new TuneRequest(
        target, directory, out, limit, threads, environment, reassociate, cluster);
  }

  public TuneRequest on(Cluster nodes) {
    return new TuneRequest(
        target, directory, out, budget, threads, environment, reassociate, Optional.of(nodes));
  }

  /** Whether the command line or the project allows it. */
  boolean mayReassociate() {
    return reassociate || (target instanceof OfProject(Project project) && project.reassociate());
  }

  /** The threads that the command line asks for, or else the project. */
  OptionalInt wantedThreads() {
    return threads.isEmpty() && target instanceof OfProject(Project project)
        ? project.threads()
        : threads;
  }

  /** {@code path} as messages give it: from the working folder, if it lies in that. */
  Path shown(Path path) {
    return path.startsWith(directory) ? directory.relativize(path) : path;
  }
}
