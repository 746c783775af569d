package dev.afina.frontend;

import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the user's compiler answered when a front end asked it something.
 *
 * @param output its standard output
 * @param errors its standard error
 */
public record CompilerQuery(boolean succeeded, String output, String errors) {
  private static final double LIMIT_SECONDS = 30;

  /**
   * Runs {@code words} on {@code input}. All three streams are text in {@code charset}.
   *
   * @throws IOException if there is no such compiler
   */
  public static CompilerQuery ask(List<String> words, Path directory, String input, Charset charset)
      throws IOException {
    try (Supervisor supervisor = new Supervisor(Path.of(System.getProperty("java.io.tmpdir")))) {
      Path question = Files.writeString(supervisor.scratch().resolve("input"), input, charset);
      Path output = supervisor.scratch().resolve("output");
      Path errors = supervisor.scratch().resolve("errors");
      String line = Shell.line(words) + " < " + Shell.quoted(question.toString());
      Completion completion =
          supervisor.run(
              new Command(
                  Shell.running(line),
                  directory.toAbsolutePath(),
                  Map.of("LC_ALL", "C.UTF-8"),
                  output,
                  errors,
                  LIMIT_SECONDS));
      if (completion.ending().equals(Ending.NOT_FOUND)) {
        throw new IOException("cannot run " + words.getFirst() + ": " + completion.errors());
      }
      return new CompilerQuery(
          completion.ending().succeeded(),
          new String(Files.readAllBytes(output), charset),
          new String(Files.readAllBytes(errors), charset));
    }
  }

  /**
   * What {@code command} says that it is. One that is missing is of no family, and fails where it
   * is used.
   */
  public static Compiler identify(List<String> command, Path directory) {
    try {
      CompilerQuery answer =
          ask(
              Stream.concat(command.stream(), Stream.of("--version")).toList(),
              directory,
              "",
              StandardCharsets.UTF_8);
      return Compiler.of(command, answer.output() + answer.errors());
    } catch (IOException missing) {
      return Compiler.of(command, "");
    }
  }
}
