package dev.afina.exec.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.Labels;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.HelperCompiler;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.process.Usage;
import dev.afina.exec.sandbox.Steps.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The compiled launcher.c, which makes the system calls that Java cannot. */
final class Launcher {
  private static final double SETUP_SECONDS = 60;
  private static final Pattern RECORD = Pattern.compile("\\G(\\w+) ([^\0]*)\0");

  /** The ways to change a path. */
  enum Change {
    WRITE,
    CREATE,
    REMOVE,
    MOVE
  }

  record Attempt(Change change, Path path) {}

  /**
   * What came of a command.
   *
   * @param attempts there are none without {@link Step#TRACE}
   * @param skipped the targets of the optional overlays that could not be mounted
   */
  record Result(Completion completion, Set<Attempt> attempts, Set<Path> skipped) {}

  private final Supervisor supervisor;
  private final Path folder;
  private final Path program;
  private final Pool<Path> temporaryFolders;
  private @Nullable Boolean makesLoopbacks;
  private boolean followsJobSteps;
  private Map<String, String> usersEnvironment = Map.of();

  private Launcher(Supervisor supervisor) throws IOException {
    this.supervisor = supervisor;
    folder = supervisor.newFolder("launcher");
    program = folder.resolve("launcher");
    temporaryFolders = new Pool<>(supervisor.temporary(), () -> supervisor.newFolder("tmp"));
  }

  static Launcher compile(Supervisor supervisor, Map<String, String> environment)
      throws IOException {
    Launcher launcher = new Launcher(supervisor);
    Files.writeString(
        launcher.folder.resolve("launcher.c"), new Resource(Launcher.class, "launcher.c").text());
    Optional<String> complaint =
        new HelperCompiler(supervisor, environment).compile(launcher.program);
    if (complaint.isPresent()) {
      throw new SetupFailure("its launcher cannot be compiled: " + complaint.get());
    }
    return launcher;
  }

  /** Has {@link #reachingJobSteps} take effect. The {@code environment} is the user's. */
  void followIntoJobSteps(Map<String, String> environment) throws IOException {
    Path library = folder.resolve("job-step");
    Files.writeString(
        folder.resolve("job-step.c"), new Resource(Launcher.class, "job-step.c").text());
    Optional<String> complaint =
        new HelperCompiler(supervisor, environment)
            .compile(library, "-fPIC", "-shared", "-Wl,-z,initfirst");
    if (complaint.isPresent()) {
      throw new SetupFailure("its library for job steps cannot be compiled: " + complaint.get());
    }
    followsJobSteps = true;
    usersEnvironment = environment;
  }

  /**
   * {@code command}, such that what it starts through srun takes {@code steps} too, on whatever
   * node.
   */
  Command reachingJobSteps(Steps steps, Command command) {
    if (!followsJobSteps) {
      return command;
    }
    Map<String, String> variables = new HashMap<>(command.environment());
    // Unlike LD_PRELOAD, the search path may have a blank in it.
    Map.of("LD_PRELOAD", "job-step", "LD_LIBRARY_PATH", folder.toString())
        .forEach((name, entry) -> {
          String users = variables.getOrDefault(name, usersEnvironment.getOrDefault(name, ""));
          variables.put(name, users.isEmpty() ? entry : users + ":" + entry);
        });
    variables.put(
        "AFINA_CONFINE",
        "exec "
            + Shell.line(List.of(program.toString(), "/dev/null"))
            + " "
            + Shell.line(steps.words())
            + " -- \"$@\"");
    return command.with(command.words(), command.directory(), variables);
  }

  Supervisor supervisor() {
    return supervisor;
  }

  /** A folder to mount as TMPDIR, which no other running command has. */
  Pool.Lease<Path> temporaryFolder() throws IOException {
    return temporaryFolders.take();
  }

  /** Whether network namespaces are allowed. It is tried when it is first asked. */
  synchronized boolean makesLoopbacks() throws IOException {
    if (makesLoopbacks == null) {
      try {
        take(new Steps().add(Step.ISOLATE).add(Step.LOOPBACK));
        makesLoopbacks = true;
      } catch (SetupFailure forbidden) {
        makesLoopbacks = false;
      }
    }
    return makesLoopbacks;
  }

  /** A short command of the sandbox's own. */
  Command ownCommand(List<String> words, Path directory, Map<String, String> environment)
      throws IOException {
    Path log = Files.createTempFile(folder, "log-", "");
    return new Command(words, directory, environment, log, log, SETUP_SECONDS);
  }

  /** Carries out {@code steps}, with no command after them. */
  void take(Steps steps) throws IOException {
    run(steps, ownCommand(Shell.running(":"), folder, Map.of()));
  }

  /** The command's directory need only exist after the steps. */
  Result run(Steps steps, Command command) throws IOException {
    Path file = Files.createTempFile(folder, "report-", "");
    List<String> words = new ArrayList<>(List.of(program.toString(), file.toString()));
    words.addAll(steps.add(Step.DIRECTORY, command.directory()).words());
    words.add("--");
    words.addAll(command.words());
    Completion whole = supervisor.run(command.with(words, folder, command.environment()));
    String records = new String(Files.readAllBytes(file), UTF_8);
    Files.delete(file);
    // This is the result if the launcher was killed along with the command.
    Completion completion =
        new Completion(whole.ending(), whole.seconds(), Usage.NONE, whole.errors());
    Set<Attempt> attempts = new LinkedHashSet<>();
    Set<Path> skipped = new HashSet<>();
    for (Matcher record = RECORD.matcher(records); record.find(); ) {
      switch (record.group(1)) {
        case "failed" -> throw new SetupFailure(record.group(2));
        case "ended" -> completion = measured(whole, record.group(2).split(" ", -1));
        case "skipped" -> skipped.add(Path.of(record.group(2)));
        default -> {
          Change change = Labels.parse(Change.class, record.group(1), "change");
          try {
            attempts.add(new Attempt(change, Path.of(record.group(2)).normalize()));
          } catch (InvalidPathException outsideTheLocale) {
            // It could not be shown to the user either.
          }
        }
      }
    }
    return new Result(completion, attempts, skipped);
  }

  private static Completion measured(Completion whole, String[] figures) {
    Usage usage = new Usage(Double.parseDouble(figures[1]), 1024 * Long.parseLong(figures[2]));
    return new Completion(whole.ending(), Double.parseDouble(figures[0]), usage, whole.errors());
  }
}
