package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.afina.exec.Labels;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.sandbox.Launcher.Attempt;
import dev.afina.exec.sandbox.Launcher.Report;
import dev.afina.exec.sandbox.Sandbox.Access;
import dev.afina.exec.sandbox.Steps.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the user which write the sandbox has denied, since programs seldom do. Tracing slows each
 * change of a file a little, so a command is traced only until it has succeeded.
 */
final class DeniedWrites {
  private static final int PATHS_SHOWN = 3;
  private static final Pattern DENIAL =
      Pattern.compile("Read-only file system|Permission denied|cross-device link");

  private final Launcher launcher;
  private final Level level;
  private final Consumer<String> notes;
  private final Set<List<String>> trusted = ConcurrentHashMap.newKeySet();
  private final Set<String> noted = new HashSet<>();

  DeniedWrites(Launcher launcher, Level level, Consumer<String> notes) {
    this.launcher = launcher;
    this.level = level;
    this.notes = notes;
  }

  /**
   * Runs a command, for whose paths {@code outsideCopy} gives the user's, if they are no copies.
   */
  Completion run(
      Steps steps, Command command, Access access, Function<Path, Optional<Path>> outsideCopy)
      throws IOException {
    if (!trusted.contains(command.words())) {
      steps.attempt(Step.TRACE);
    }
    Report report = launcher.run(steps, command);
    List<Path> allowed =
        Stream.concat(
                access.writable().stream(),
                Stream.of(launcher.supervisor().temporary(), Namespace.SHARED_MEMORY))
            .map(FileTrees::real)
            .toList();
    List<String> denied =
        report.attempts().stream()
            .flatMap(attempt -> wouldChange(attempt, outsideCopy).stream())
            .filter(path -> allowed.stream().noneMatch(path::startsWith))
            .map(Path::toString)
            .distinct()
            .limit(PATHS_SHOWN)
            .toList();
    Completion completion = report.completion();
    // A program may exit with another status than 0 as a matter of course.
    if (completion.ending().succeeded() || (completion.ending().exited() && denied.isEmpty())) {
      trusted.add(command.words());
    }
    if (completion.ending().succeeded()) {
      denied.forEach(this::noteOnce);
      return completion;
    }
    if (denied.isEmpty() && !DENIAL.matcher(completion.errors()).find()) {
      return completion;
    }
    String cause =
        denied.isEmpty()
            ? "The sandbox (%s) lets commands write only in the project."
                .formatted(Labels.of(level))
            : "The sandbox (%s) denied a write to %s, outside the project."
                .formatted(Labels.of(level), String.join(", ", denied));
    String errors =
        "%s\n%s Write inside the project, or pass --unconfined to let trials change such files."
            .formatted(completion.errors(), cause);
    return new Completion(
        completion.ending(), completion.seconds(), completion.usage(), errors.strip());
  }

  /** The file that the attempt would have changed if there were no sandbox. */
  private static Optional<Path> wouldChange(
      Attempt attempt, Function<Path, Optional<Path>> outsideCopy) {
    Path given;
    try {
      given = Path.of(attempt.path()).normalize();
    } catch (InvalidPathException outsideTheLocale) {
      return Optional.empty();
    }
    if (given.getFileName() == null
        || OverlayPlan.isKernels(given)
        || OverlaySandbox.isJvmCounters(given)) {
      return Optional.empty();
    }
    // Only a write follows a link at the end of its path.
    Optional<Path> target =
        attempt.kind().equals("write")
            ? outsideCopy.apply(given)
            : outsideCopy
                .apply(FileTrees.parent(given))
                .map(folder -> folder.resolve(given.getFileName()));
    return target
        .filter(path -> !OverlayPlan.isKernels(path))
        .filter(path ->
            Files.exists(path, NOFOLLOW_LINKS)
                ? !attempt.kind().equals("create") && Files.isWritable(path)
                : !attempt.kind().equals("remove") && Files.isWritable(FileTrees.parent(path)));
  }

  private synchronized void noteOnce(String path) {
    if (noted.size() < PATHS_SHOWN && noted.add(path)) {
      notes.accept(
          "the sandbox (%s) denied a write to %s, outside the project, so that file is not compared"
              .formatted(Labels.of(level), path));
    }
  }
}
