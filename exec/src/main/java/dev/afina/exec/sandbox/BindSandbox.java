package dev.afina.exec.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.sandbox.Launcher.Result;
import dev.afina.exec.sandbox.Steps.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Mounts the copy over the inputs' own paths, and makes all else read-only. */
final class BindSandbox extends CopySandbox {
  private static final int MOST_FILES_TO_COPY_AGAIN = 10_000;
  private static final long MOST_BYTES_TO_COPY_AGAIN = 256 << 20;

  private final Launcher launcher;
  private final DeniedWrites denied;
  private final Path stage;

  /** Where a command finds the user's root, with the files that the copy hides. */
  private final Path original;

  BindSandbox(Launcher launcher, SandboxInputs inputs, Consumer<String> notes) throws IOException {
    super(launcher.supervisor(), inputs, notes);
    if (tops.contains(FilePaths.ROOT)) {
      throw new SetupFailure("a copy of / would hide the system");
    }
    this.launcher = launcher;
    denied = new DeniedWrites(supervisor, Level.BIND, notes);
    stage = Files.createDirectory(folder.resolve("stage"));
    original = Files.createDirectory(folder.resolve("original"));
    linkTheRest(original);
  }

  @Override
  public Level level() {
    return Level.BIND;
  }

  @Override
  public Path inside(Path path) {
    return path;
  }

  @Override
  public String inUsersTerms(String text) {
    return text.replace(original.toString(), "");
  }

  @Override
  Set<Path> mountPoints(Access access) {
    return Stream.concat(
            access.writable().stream(), Stream.of(supervisor.scratch(), Namespace.SHARED_MEMORY))
        .map(FilePaths::real)
        .filter(this::isCovered)
        .collect(toSet());
  }

  /** Each command needs a copy of its own, which pays only if that is small. */
  @Override
  public boolean separatesFiles() {
    return inputFiles().size() <= MOST_FILES_TO_COPY_AGAIN
        && inputFiles().stream()
                .flatMap(file -> FileStatus.ifPresent(file).stream())
                .mapToLong(FileStatus::size)
                .sum()
            <= MOST_BYTES_TO_COPY_AGAIN;
  }

  @Override
  public boolean separatesNetworks() throws IOException {
    return launcher.makesLoopbacks();
  }

  @Override
  Completion launch(Command command, WorkTree copy, Snapshot files, Access access)
      throws IOException {
    try (Pool.Lease<Path> temporary = launcher.temporaryFolder()) {
      Namespace namespace = new Namespace(supervisor, access, temporary.item());
      namespace.mount(Step.SHOW, original, FilePaths.ROOT);
      for (Path top : tops) {
        namespace.mount(Step.SHARE, top, copy.copyOf(top));
      }
      for (Path file : files.files().keySet()) {
        if (!isCovered(file) && Files.isRegularFile(file)) {
          namespace.mount(Step.SHARE, FilePaths.real(file), copy.copyOf(file));
        }
      }
      Result result = launcher.run(denied.traced(namespace.enter(stage), command), command);
      return denied.explain(
          command, result, denied.in(result, access, path -> outside(copy, path)));
    }
  }

  /** The user's path that a command reaches by {@code path}, unless that ends in the copy. */
  private Optional<Path> outside(WorkTree copy, Path path) {
    Path end = FilePaths.real(isCovered(path) ? copy.copyOf(path) : path);
    if (end.startsWith(original)) {
      return Optional.of(FilePaths.real(FilePaths.ROOT.resolve(original.relativize(end))));
    }
    return Optional.of(end).filter(_ -> !end.startsWith(copy.top()) && !isCovered(end));
  }

  private boolean isCovered(Path path) {
    return tops.stream().anyMatch(path::startsWith);
  }
}
