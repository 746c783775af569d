package dev.afina.exec.sandbox;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Labels;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Sandbox.Access;
import dev.afina.exec.sandbox.Sandbox.Confined;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The best level of sandbox that works on this machine, and the maker of such sandboxes. */
public final class Confinement {
  private static final String VARIABLE = "AFINA_SANDBOX";
  private static final List<Level> CONFINED = List.of(Level.OVERLAY, Level.BIND, Level.LANDLOCK);

  /** Appends to each of its arguments, and fails only if a write to /dev/null does. */
  private static final String TEST_WRITE = "for file; do echo >>\"$file\"; done; echo >/dev/null";

  private final Supervisor supervisor;
  private final @Nullable Launcher launcher;
  private final Map<String, String> environment;
  private final Level level;

  private Confinement(
      Supervisor supervisor,
      @Nullable Launcher launcher,
      Map<String, String> environment,
      Level level) {
    this.supervisor = supervisor;
    this.launcher = launcher;
    this.environment = Map.copyOf(environment);
    this.level = level;
  }

  /** Tries each level with a real write. If none holds, that is {@link BadInput}. */
  public static Confinement best(Supervisor supervisor, Map<String, String> environment)
      throws IOException {
    Level first = firstLevel(environment.getOrDefault(VARIABLE, ""));
    List<String> failures = new ArrayList<>();
    Launcher launcher;
    try {
      launcher = Launcher.compile(supervisor, environment);
    } catch (SetupFailure failure) {
      throw noSandbox(List.of(String.valueOf(failure.getMessage())));
    }
    for (Level level : from(first)) {
      Confinement candidate = new Confinement(supervisor, launcher, environment, level);
      try {
        candidate.testMachine(launcher, level);
        return candidate;
      } catch (SetupFailure failure) {
        failures.add(Labels.of(level) + ": " + failure.getMessage());
      }
    }
    throw noSandbox(failures);
  }

  /**
   * For a Slurm job of several nodes, whose {@code supervisor} works in a folder that all of them
   * see. A namespace is one node's, so only Landlock will do.
   */
  public static Confinement acrossNodes(Supervisor supervisor, Map<String, String> environment)
      throws IOException {
    Map<String, String> landlock = new HashMap<>(environment);
    landlock.put(VARIABLE, Labels.of(Level.LANDLOCK));
    Confinement confinement = best(supervisor, landlock);
    try {
      Objects.requireNonNull(confinement.launcher).followIntoJobSteps(environment);
    } catch (SetupFailure failure) {
      throw noSandbox(List.of(String.valueOf(failure.getMessage())));
    }
    return confinement;
  }

  public static Confinement unconfined(Supervisor supervisor) {
    return new Confinement(supervisor, null, Map.of(), Level.UNCONFINED);
  }

  public Level level() {
    return level;
  }

  /** A sandbox of this level, or of a lower one if the inputs could not be written in it. */
  public Sandbox around(SandboxInputs inputs, Progress progress) throws IOException {
    if (launcher == null) {
      return new CopySandbox.Unconfined(supervisor, inputs, progress::note);
    }
    List<String> failures = new ArrayList<>();
    for (Level candidate : from(level)) {
      try {
        if (candidate != level) {
          testMachine(launcher, candidate);
        }
        Sandbox sandbox = open(launcher, candidate, inputs, progress::note);
        testInputs(launcher, sandbox, inputs);
        if (!failures.isEmpty()) {
          progress.note(
              "the sandbox works on a copy (%s), since a better one fails here (%s)"
                  .formatted(Labels.of(candidate), String.join("; ", failures)));
        }
        return candidate == Level.OVERLAY
            ? new FallbackSandbox(sandbox, () -> open(launcher, Level.BIND, inputs, progress::note))
            : sandbox;
      } catch (SetupFailure failure) {
        failures.add(Labels.of(candidate) + ": " + failure.getMessage());
      }
    }
    throw noSandbox(failures);
  }

  private Sandbox open(
      Launcher launcher, Level wanted, SandboxInputs inputs, Consumer<String> notes)
      throws IOException {
    return switch (wanted) {
      case OVERLAY -> new OverlaySandbox(launcher, inputs, environment, notes);
      case BIND -> new BindSandbox(launcher, inputs, notes);
      case LANDLOCK -> new LandlockSandbox(launcher, inputs, notes);
      case UNCONFINED -> new CopySandbox.Unconfined(supervisor, inputs, notes);
    };
  }

  /** Writes to an input by both of its paths, and to another file. Neither may change. */
  private void testMachine(Launcher launcher, Level wanted) throws IOException {
    Path folder = supervisor.newFolder("test");
    Path project = Files.createDirectory(folder.resolve("project"));
    Path input = Files.createFile(project.resolve("input"));
    Path other = Files.createFile(folder.resolve("other"));
    SandboxInputs inputs = new SandboxInputs(List.of(project), List.of(), List.of(), List.of());
    Sandbox sandbox = open(launcher, wanted, inputs, _ -> {});
    testWrite(launcher, sandbox, input, List.of(input, other));
    if (Files.size(input) + Files.size(other) > 0) {
      throw new SetupFailure("a test write reached the real file");
    }
  }

  private static void testInputs(Launcher launcher, Sandbox sandbox, SandboxInputs inputs)
      throws IOException {
    for (Path folder :
        Stream.concat(inputs.projects().stream(), inputs.nearby().stream()).toList()) {
      if (Files.isWritable(folder)) {
        Path name = launcher.supervisor().scratch().getFileName();
        testWrite(launcher, sandbox, folder.resolve("test-of-" + name), List.of());
      }
    }
  }

  /** A write to {@code file} must be reported. Those to {@code others} may fail. */
  private static void testWrite(Launcher launcher, Sandbox sandbox, Path file, List<Path> others)
      throws IOException {
    List<String> words = new ArrayList<>(List.of("sh", "-c", TEST_WRITE, "sh"));
    Stream.concat(Stream.of(sandbox.inside(file)), others.stream())
        .forEach(path -> words.add(path.toString()));
    Confined confined =
        sandbox.run(
            launcher.ownCommand(words, FilePaths.parent(file), Map.of()),
            Snapshot.EMPTY,
            new Access(List.of(), false));
    Completion completion = confined.completion();
    if (!completion.ending().succeeded() || confined.written().files().isEmpty()) {
      throw new SetupFailure(
          "a test write in %s failed: %s".formatted(FilePaths.parent(file), completion.errors()));
    }
  }

  private static Level firstLevel(String label) {
    return CONFINED.stream()
        .filter(level -> label.isEmpty() || Labels.of(level).equalsIgnoreCase(label))
        .findFirst()
        .orElseThrow(() ->
            new BadInput(
                "usage",
                "%s is `%s`; choose from overlay, bind, landlock".formatted(VARIABLE, label)));
  }

  private static List<Level> from(Level first) {
    return CONFINED.subList(CONFINED.indexOf(first), CONFINED.size());
  }

  private static BadInput noSandbox(List<String> failures) {
    return new BadInput(
            "no-sandbox",
            "no sandbox works here, so trials could change your files\n  "
                + String.join("\n  ", failures))
        .advising("Pass --unconfined to run them on a copy of the project, with no other guard.");
  }
}
