package dev.afina.exec.sandbox;

import static dev.afina.exec.FilePaths.ROOT;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Sandbox.Access;
import dev.afina.exec.sandbox.Steps.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The mounts that one command sees. They are put together on an empty folder, which then becomes
 * the root, so that no mount hides the source of another.
 */
final class Namespace {
  static final Path SHARED_MEMORY = FilePaths.real(Path.of("/dev/shm"));

  private record Mount(Step step, boolean optional, Path target, List<Path> sources) {}

  private final Supervisor supervisor;
  private final Access access;
  private final Path temporary;
  private final Steps steps = new Steps().add(Step.ISOLATE).add(Step.SEAL);
  private final List<Mount> mounts = new ArrayList<>();

  /** It starts as the machine's files, read-only, with {@code temporary} mounted as TMPDIR. */
  Namespace(Supervisor supervisor, Access access, Path temporary) {
    this.supervisor = supervisor;
    this.temporary = temporary;
    this.access = access;
    mount(Step.SHOW, ROOT, ROOT);
    if (Files.isDirectory(SHARED_MEMORY)) {
      mount(Step.MEMORY, SHARED_MEMORY);
    }
    mount(Step.SHOW, supervisor.scratch(), supervisor.scratch());
  }

  /** Adds a step that comes before the mounts, and sees the machine's paths. */
  void prepare(Step step, Path... paths) {
    steps.add(step, paths);
  }

  void mount(Step step, Path target, Path... sources) {
    mounts.add(new Mount(step, false, target, List.of(sources)));
  }

  void attempt(Step step, Path target, Path... sources) {
    mounts.add(new Mount(step, true, target, List.of(sources)));
  }

  /** The steps that enter it, by way of the empty folder {@code stage}. */
  Steps enter(Path stage) {
    access.writable().stream()
        .map(FilePaths::real)
        .forEach(folder -> mount(Step.SHARE, folder, folder));
    mount(Step.SHARE, supervisor.temporary(), temporary);
    steps.add(Step.STAGE, stage);
    mounts.sort(Comparator.comparing(Mount::target));
    for (Mount mount : mounts) {
      // The private /dev/shm starts without the folders on which to mount.
      FilePaths.upFrom(mount.target())
          .filter(folder -> FilePaths.parent(folder).startsWith(SHARED_MEMORY))
          .sorted()
          .forEach(folder -> steps.attempt(Step.FOLDER, FilePaths.under(stage, folder)));
      Path[] paths =
          Stream.concat(Stream.of(FilePaths.under(stage, mount.target())), mount.sources().stream())
              .toArray(Path[]::new);
      if (mount.optional()) {
        steps.attempt(mount.step(), paths);
      } else {
        steps.add(mount.step(), paths);
      }
    }
    // Some clusters allow user namespaces and forbid network namespaces.
    if (!access.network()) {
      steps.attempt(Step.LOOPBACK);
    }
    return steps.add(Step.ROOT, stage);
  }
}
