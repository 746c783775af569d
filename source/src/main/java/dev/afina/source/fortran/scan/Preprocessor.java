package dev.afina.source.fortran.scan;

import dev.afina.source.read.Compilation;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Runs the user's own preprocessor. */
final class Preprocessor {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
  private static final Set<String> WITH_VALUE = Set.of("-D", "-U", "-I", "-isystem", "-iquote");
  private static final Pattern RELEVANT =
      Pattern.compile("-[DUIO].*|-isystem.+|-iquote.+|-fopen(mp|acc)|-m(arch=|avx|sse|fma).*");

  private Preprocessor() {}

  /** The output with its line markers and definitions; empty if the preprocessor rejects it. */
  static Optional<String> run(List<Line> lines, Dialect dialect, Compilation compilation)
      throws IOException {
    Path input = Files.createTempFile("afina", ".in");
    Path output = Files.createTempFile("afina", ".out");
    try {
      Files.write(input, lines.stream().map(Line::text).toList(), StandardCharsets.ISO_8859_1);
      Process process =
          new ProcessBuilder(command(dialect, compilation))
              .directory(compilation.directory().toAbsolutePath().toFile())
              .redirectInput(input.toFile())
              .redirectOutput(output.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      return succeeds(process)
          ? Optional.of(Files.readString(output, StandardCharsets.ISO_8859_1))
          : Optional.empty();
    } finally {
      Files.delete(input);
      Files.delete(output);
    }
  }

  private static boolean succeeds(Process process) throws InterruptedIOException {
    try {
      return process.waitFor(TIME_LIMIT) && process.exitValue() == 0;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while preprocessing");
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static List<String> command(Dialect dialect, Compilation compilation) {
    List<String> command = new ArrayList<>(compilation.compiler());
    command.add("-I" + dialect.includeDirectories().getFirst());
    List<String> flags = compilation.flags();
    for (int index = 0; index < flags.size(); index++) {
      if (WITH_VALUE.contains(flags.get(index)) && index + 1 < flags.size()) {
        command.add(flags.get(index) + flags.get(index + 1));
      } else if (RELEVANT.matcher(flags.get(index)).matches()) {
        command.add(flags.get(index));
      }
    }
    String form = dialect.fixedForm() ? "-ffixed-form" : "-ffree-form";
    command.addAll(List.of("-E", "-dD", "-cpp", form, "-x", "f95-cpp-input", "-"));
    return command;
  }
}
