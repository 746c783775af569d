package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.afina.exec.FilePaths;
import dev.afina.exec.Labels;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Launcher.Attempt;
import dev.afina.exec.sandbox.Launcher.Change;
import dev.afina.exec.sandbox.Launcher.Result;
import dev.afina.exec.sandbox.Sandbox.Access;
import dev.afina.exec.sandbox.Steps.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds out which writes the sandbox has denied, since programs seldom say. Tracing slows each
 * change of a file a little, so a command is traced only until it has ended well.
 */
final class DeniedWrites {
  private static final int PATHS_SHOWN = 3;
  private static final int FEW_ATTEMPTS = 1000;
  private static final Pattern DENIAL = Pattern.compile("Read-only file system|Permission denied");

  private final Supervisor supervisor;
  private final Level level;
  private final Consumer<String> notes;
  private final Set<Key> trusted = new HashSet<>();
  private final Set<Path> noted = new HashSet<>();

  /** The programs that change so many files that tracing would show in a variant's time. */
  private final Set<Key> busy = new HashSet<>();

  private record Key(List<String> words, Path directory) {}

  DeniedWrites(Supervisor supervisor, Level level, Consumer<String> notes) {
    this.supervisor = supervisor;
    this.level = level;
    this.notes = notes;
  }

  /** Adds the last step, if {@code command} needs tracing. */
  synchronized Steps traced(Steps steps, Command command) {
    return busy.contains(programOf(command)) || trusted.contains(keyOf(command))
        ? steps
        : steps.attempt(Step.TRACE);
  }

  /**
   * The files that a command would have changed without the sandbox, and could not in it.
   *
   * @param guarded gives the user's path for one that a command knows, if that cannot be changed
   */
  List<Path> in(Result result, Access access, Function<Path, Optional<Path>> guarded) {
    List<Path> allowed =
        Stream.concat(
                access.writable().stream(),
                Stream.of(supervisor.scratch(), Namespace.SHARED_MEMORY))
            .map(FilePaths::real)
            .toList();
    Predicate<Path> isUsers =
        path ->
            allowed.stream().noneMatch(path::startsWith)
                && !OverlayPlan.isKernels(path)
                && !OverlaySandbox.isJvmCounters(path);
    return result.attempts().stream()
        .filter(
            attempt -> attempt.path().getNameCount() > 0 && !OverlayPlan.isKernels(attempt.path()))
        .flatMap(attempt ->
            target(attempt, guarded)
                .filter(isUsers)
                .filter(path -> wouldSucceed(attempt.change(), path))
                .stream())
        .distinct()
        .toList();
  }

  /** Only a write follows a link at the end of its path. */
  private static Optional<Path> target(Attempt attempt, Function<Path, Optional<Path>> guarded) {
    Path path = attempt.path();
    return attempt.change() == Change.WRITE
        ? guarded.apply(path)
        : guarded.apply(FilePaths.parent(path)).map(folder -> folder.resolve(path.getFileName()));
  }

  private static boolean wouldSucceed(Change change, Path path) {
    boolean exists = Files.exists(path, NOFOLLOW_LINKS);
    return switch (change) {
      case WRITE -> Files.isWritable(exists ? path : FilePaths.parent(path));
      case CREATE -> !exists && Files.isWritable(FilePaths.parent(path));
      case REMOVE, MOVE -> exists && Files.isWritable(FilePaths.parent(path));
    };
  }

  /** Tells the user of the {@code denied} paths: in a note, and in the errors of a failure. */
  synchronized Completion explain(Command command, Result result, List<Path> denied) {
    Completion completion = result.completion();
    boolean succeeded = completion.ending().succeeded();
    // A program may exit with another status than 0 as a matter of course.
    if (succeeded || (completion.ending().exited() && denied.isEmpty())) {
      trusted.add(keyOf(command));
      if (result.attempts().size() > FEW_ATTEMPTS) {
        busy.add(programOf(command));
      }
    }
    String sandbox = "sandbox (" + Labels.of(level) + ")";
    for (Path path : denied) {
      if (noted.size() < PATHS_SHOWN && noted.add(path)) {
        notes.accept(
            "the %s denied a write to %s, so that file is not compared".formatted(sandbox, path));
      }
    }
    if (succeeded) {
      return completion;
    }
    if (denied.isEmpty()
        && (level == Level.OVERLAY || !DENIAL.matcher(completion.errors()).find())) {
      return completion;
    }
    String paths = denied.stream().limit(PATHS_SHOWN).map(Path::toString).collect(joining(", "));
    return withRemark(
        completion,
        "The %s %s. Write inside the project, or pass --unconfined to let trials change such files."
            .formatted(
                sandbox,
                denied.isEmpty()
                    ? "denies writes outside the project"
                    : "denied a write to " + paths));
  }

  static Completion withRemark(Completion completion, String remark) {
    String errors = (completion.errors() + "\n" + remark).strip();
    return new Completion(completion.ending(), completion.seconds(), completion.usage(), errors);
  }

  /** Variants differ in what comes before the last word, such as the options of a JVM. */
  private static Key programOf(Command command) {
    return new Key(List.of(command.words().getLast()), command.directory());
  }

  private static Key keyOf(Command command) {
    return new Key(command.words(), command.directory());
  }
}
