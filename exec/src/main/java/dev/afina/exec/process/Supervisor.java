package dev.afina.exec.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.CacheFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs child processes, and owns the scratch folder in which they work. When it is closed, or Afina
 * dies in any way, they and the folder go. Several threads may run children at once.
 */
public final class Supervisor implements AutoCloseable {
  static final long OUTPUT_LIMIT_BYTES = 1L << 30;
  private static final int EXCERPT_BYTES = 3000;
  private static final long POLL_NANOS = 100_000_000;
  private static final int UNWIND_SECONDS = 2;

  private final Path scratch;
  private final Watchdog watchdog;

  /** In the scratch folder, since a compiler or MPI launcher that is killed cannot clean up. */
  private final Path temporary;

  private final Thread shutdownHook = new Thread(this::cancel);
  private final CountDownLatch unwound = new CountDownLatch(1);
  private volatile boolean cancelled;

  /** Makes the scratch folder inside {@code parent}. */
  public Supervisor(Path parent) throws IOException {
    scratch = Files.createTempDirectory(parent, "afina-").toRealPath();
    watchdog = new Watchdog(scratch);
    temporary = Files.createDirectory(scratch.resolve("tmp"));
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  /** One whose scratch folder is in the {@link #executableFolder}. */
  public static Supervisor inTemporaryFolder(Path directory, Map<String, String> environment)
      throws IOException {
    return new Supervisor(executableFolder(directory, environment));
  }

  /** The {@link #usersTemporaryFolder}, unless it is mounted {@code noexec} and another is not. */
  public static Path executableFolder(Path directory, Map<String, String> environment) {
    Path users = usersTemporaryFolder(directory, environment);
    return !Files.isWritable(users)
        ? users
        : Stream.of(users, Path.of("/tmp"), Path.of("/var/tmp"), CacheFolder.in(environment))
            .filter(Supervisor::runsPrograms)
            .findFirst()
            .orElse(users);
  }

  private static boolean runsPrograms(Path folder) {
    try {
      Path file =
          Files.createTempFile(
              Files.createDirectories(folder),
              "afina-",
              "",
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      boolean isExecutable = Files.isExecutable(file);
      Files.delete(file);
      return isExecutable;
    } catch (IOException unusable) {
      return false;
    }
  }

  /** The user's {@code TMPDIR}, or else the JVM's temporary folder. */
  public static Path usersTemporaryFolder(Path directory, Map<String, String> environment) {
    String chosen = environment.getOrDefault("TMPDIR", "");
    return directory.resolve(chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
  }

  public Path scratch() {
    return scratch;
  }

  /** The children's TMPDIR, unless a command has its own. */
  public Path temporary() {
    return temporary;
  }

  /** A new, empty folder in the scratch folder. */
  public Path newFolder(String purpose) throws IOException {
    return Files.createTempDirectory(scratch, purpose + "-");
  }

  /** Has a short command run when the children have ended, even if Afina was killed. */
  public void addExitHook(List<String> words) throws IOException {
    Files.writeString(
        scratch.resolve("exit-hooks"),
        "timeout 20 " + Shell.line(words) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  /** Runs {@code command} until it ends or passes a limit, and leaves none of its processes. */
  public Completion run(Command command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(watchdog.watched(command.words()))
            .directory(command.directory().toFile())
            .redirectInput(command.input().toFile())
            .redirectOutput(command.output().toFile())
            .redirectError(command.errors().toFile())
            .redirectErrorStream(command.errors().equals(command.output()));
    UsersEnvironment.restore(builder.environment());
    builder.environment().put("TMPDIR", temporary.toString());
    builder.environment().putAll(command.environment());
    Meter meter = new Meter();
    long start = System.nanoTime();
    Process child = builder.start();
    Ending ending;
    double seconds;
    try {
      ending = await(child, meter, command, start + (long) (command.limitSeconds() * 1e9));
      seconds = (System.nanoTime() - start) / 1e9;
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      watchdog.endSession(child);
      // A child that was stopped at once may not have begun its session yet.
      if (child.isAlive()) {
        child.destroyForcibly();
        watchdog.endSession(child);
      }
    }
    if (cancelled) {
      throw new CancellationException();
    }
    return new Completion(ending, seconds, meter.usage(), excerpt(command.errors()));
  }

  /** Runs a tool that prints little. Both of its streams are the completion's errors. */
  public Completion runTool(
      List<String> words, Path directory, Map<String, String> environment, double limitSeconds)
      throws IOException {
    Path log = Files.createTempFile(scratch, "log-", "");
    return run(new Command(words, directory, environment, log, log, limitSeconds));
  }

  private static Ending await(Process child, Meter meter, Command command, long deadline)
      throws InterruptedException {
    while (!child.waitFor(
        Math.min(POLL_NANOS, deadline - System.nanoTime()), TimeUnit.NANOSECONDS)) {
      meter.observe(child);
      if (deadline - System.nanoTime() <= 0) {
        return Ending.OUT_OF_TIME;
      }
      if (command.output().toFile().length() + command.errors().toFile().length()
          > OUTPUT_LIMIT_BYTES) {
        return Ending.FLOODED;
      }
    }
    return Ending.of(child.exitValue());
  }

  private static String excerpt(Path log) throws IOException {
    try (InputStream stream = Files.newInputStream(log)) {
      String head = new String(stream.readNBytes(EXCERPT_BYTES), UTF_8);
      long omitted = Math.max(0, Files.size(log) - 2 * EXCERPT_BYTES);
      stream.skipNBytes(omitted);
      String tail = new String(stream.readNBytes(EXCERPT_BYTES), UTF_8);
      return (head + (omitted > 0 ? "\n[...]\n" : "") + tail).strip();
    }
  }

  /**
   * On Ctrl-C. Waits briefly for {@link #close}, so that nothing writes while the folder is
   * deleted.
   */
  private void cancel() {
    cancelled = true;
    try {
      watchdog.endAll();
      boolean _ = unwound.await(UNWIND_SECONDS, TimeUnit.SECONDS);
      watchdog.dismiss();
    } catch (IOException | InterruptedException ignored) {
      // The watchdog does the same unasked, as soon as Afina is gone.
    }
  }

  @Override
  public void close() throws IOException {
    unwound.countDown();
    try {
      if (cancelled) {
        // What failed because of Ctrl-C is not to be reported, so this waits for the JVM to halt.
        Thread.currentThread().join();
      }
      watchdog.dismiss();
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
  }
}
