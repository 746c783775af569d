package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.OutFolder;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A user at a prompt, who runs the real launcher and other programs.
 *
 * @param folder the working folder
 * @param scratch holds AFINA_HOME and captured output, outside the working folder
 * @param variables what is added to the environment
 */
public record Shell(Path folder, Path scratch, Map<String, String> variables) {
  public static final Path CHECKOUT =
      Path.of(System.getProperty("afina.checkout", "..")).toAbsolutePath().normalize();
  public static final Path LAUNCHER = CHECKOUT.resolve("afina");

  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
  private static final List<String> SETTINGS_NOT_INHERITED =
      List.of("CC", "FC", "CFLAGS", "FFLAGS", "NO_COLOR", "JAVA_TOOL_OPTIONS");

  /** A shell in an empty folder under {@code temporary}, with a history of its own. */
  public static Shell under(Path temporary) throws IOException {
    Path scratch = temporary.toRealPath();
    return new Shell(
        Files.createDirectories(scratch.resolve("work")),
        scratch,
        Map.of("AFINA_HOME", scratch.resolve("home").toString()));
  }

  public Shell in(String subfolder) throws IOException {
    Path moved = Files.createDirectories(folder.resolve(subfolder).normalize());
    return new Shell(moved, scratch, variables);
  }

  public Shell with(String variable, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(variable, value);
    return new Shell(folder, scratch, more);
  }

  /** Writes a file, one byte to a character, and returns its path. */
  public Path write(String name, String contents) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, contents, ISO_8859_1);
  }

  /** Leaves {@code changes} as the winner in afina-out. */
  public void storeWinner(List<FileChange> changes) throws IOException {
    try (OutFolder out = OutFolder.lock(folder.resolve(OutFolder.USUAL))) {
      out.storeWinner(
          new OutFolder.Winner(Optional.of(ChangeSet.of(folder, changes)), Map.of(), Map.of()));
    }
  }

  public String read(String name) throws IOException {
    return Files.readString(folder.resolve(name), ISO_8859_1);
  }

  public Finished afina(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(LAUNCHER.toString()));
    command.addAll(List.of(arguments));
    return run(command);
  }

  /** As {@link #afina}, but in this JVM, which saves a start for each of many small cases. */
  public Finished afinaInProcess(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(out, err, false, variables);
    ExitStatus status =
        Main.run(
            new Invocation(folder, variables, InputStream.nullInputStream(), terminal), arguments);
    return new Finished(status.code(), out.toString(ISO_8859_1), err.toString(ISO_8859_1));
  }

  /** For a test that runs a part of Afina itself. */
  public BuildContext buildContext(Supervisor supervisor) throws IOException {
    Terminal silent =
        new Terminal(
            OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false, variables);
    return new SandboxOption()
        .context(
            new Invocation(folder, System.getenv(), InputStream.nullInputStream(), silent),
            supervisor,
            silent.progress());
  }

  /** Runs a command that must succeed, and returns its stdout. */
  public String outputOf(String... command) throws IOException, InterruptedException {
    Finished finished = run(List.of(command));
    assertThat(finished.status()).as("%s: %s", List.of(command), finished).isZero();
    return finished.out();
  }

  public Finished run(List<String> command) throws IOException, InterruptedException {
    Path out = Files.createTempFile(scratch, "stdout", "");
    Path err = Files.createTempFile(scratch, "stderr", "");
    Process process =
        prepare(command).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    if (!process.waitFor(TIME_LIMIT)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError(command + " did not end within " + TIME_LIMIT);
    }
    return new Finished(
        process.exitValue(), Files.readString(out, ISO_8859_1), Files.readString(err, ISO_8859_1));
  }

  /** The command, not yet started, for a test that signals it while it runs. */
  public ProcessBuilder prepare(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectInput(new File("/dev/null"));
    builder.environment().keySet().removeAll(SETTINGS_NOT_INHERITED);
    builder.environment().putAll(variables);
    return builder;
  }
}
