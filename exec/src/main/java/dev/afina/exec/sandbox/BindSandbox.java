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

  @Override
  Completion launch(Command command, Snapshot files, Access access) throws IOException {
    Namespace namespace = new Namespace(supervisor, access);
    namespace.mount(Step.SHOW, original, FilePaths.ROOT);
    for (Path top : tops) {
      namespace.mount(Step.SHARE, top, tree.copyOf(top));
    }
    for (Path file : files.files().keySet()) {
      if (!isCovered(file) && Files.isRegularFile(file)) {
        namespace.mount(Step.SHARE, FilePaths.real(file), tree.copyOf(file));
      }
    }
    Result result = launcher.run(denied.traced(namespace.enter(stage), command), command);
    return denied.explain(command, result, denied.in(result, access, this::outsideCopy));
  }

  /** The user's path that a command reaches by {@code path}, unless that ends in the copy. */
  private Optional<Path> outsideCopy(Path path) {
    Path end = FilePaths.real(isCovered(path) ? tree.copyOf(path) : path);
    if (end.startsWith(original)) {
      return Optional.of(FilePaths.real(FilePaths.ROOT.resolve(original.relativize(end))));
    }
    return Optional.of(end).filter(_ -> !end.startsWith(tree.top()) && !isCovered(end));
  }

  private boolean isCovered(Path path) {
    return tops.stream().anyMatch(path::startsWith);
  }
}
