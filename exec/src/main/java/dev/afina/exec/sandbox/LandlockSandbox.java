package dev.afina.exec.sandbox;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.sandbox.Launcher.Result;
import dev.afina.exec.sandbox.Steps.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Has Landlock forbid each write outside the copy. */
final class LandlockSandbox extends CopySandbox {
  private static final Path DEVICES = Path.of("/dev");

  private final Launcher launcher;
  private final DeniedWrites denied;

  /** MPI needs /dev/shm, but it must not be opened up if the user's files or Afina's are in it. */
  private final boolean sharesMemory;

  private final List<Path> devices;

  LandlockSandbox(Launcher launcher, SandboxInputs inputs, Consumer<String> notes)
      throws IOException {
    super(launcher.supervisor(), inputs, notes);
    this.launcher = launcher;
    denied = new DeniedWrites(supervisor, Level.LANDLOCK, notes);
    sharesMemory =
        !folder.startsWith(Namespace.SHARED_MEMORY)
            && tops.stream().noneMatch(top -> top.startsWith(Namespace.SHARED_MEMORY));
    devices =
        sharesMemory
            ? List.of(DEVICES)
            : FileTrees.entries(DEVICES, Integer.MAX_VALUE).stream()
                .filter(it -> !it.equals(Namespace.SHARED_MEMORY) && !Files.isSymbolicLink(it))
                .toList();
    linkTheRest(FilePaths.ROOT);
  }

  @Override
  public Level level() {
    return Level.LANDLOCK;
  }

  @Override
  Completion launch(Command command, WorkTree copy, Snapshot files, Access access)
      throws IOException {
    Steps steps =
        new Steps()
            .add(Step.LANDLOCK)
            .add(Step.ALLOW_ALL, copy.top())
            .add(Step.ALLOW_ALL, supervisor.temporary())
            .add(Step.ALLOW_WRITING, Path.of("/proc"))
            // A command may open its streams again, as /dev/stdout.
            .attempt(Step.ALLOW_WRITING, Path.of("/proc/self/fd/1"))
            .attempt(Step.ALLOW_WRITING, Path.of("/proc/self/fd/2"));
    access.writable().forEach(writable -> steps.add(Step.ALLOW_ALL, writable));
    devices.forEach(device -> steps.attempt(Step.ALLOW_WRITING, device));
    if (sharesMemory) {
      steps.attempt(Step.ALLOW_ALL, Namespace.SHARED_MEMORY);
    }
    Command reaching = launcher.reachingJobSteps(steps.add(Step.ENFORCE), command);
    Result result = launcher.run(denied.traced(steps, command), reaching);
    return denied.explain(command, result, denied.in(result, access, this::outsideCopy));
  }

  private Optional<Path> outsideCopy(Path path) {
    return Optional.of(FilePaths.real(path)).filter(end -> !end.startsWith(tree.top()));
  }
}
