package dev.afina.exec.profile;

import dev.afina.exec.BadInput;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.HelperCompiler;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The compiled sampler.c, which runs a command and samples it from outside. */
public final class Sampler {
  private static final String VARIABLE = "AFINA_SAMPLER";
  private static final List<String> MECHANISMS = List.of("perf", "ptrace");
  private static final List<String> SOURCES =
      List.of("sampler.c", "modules.c", "unwind.c", "tasks.c", "stacks.c", "perf.c", "ptrace.c");

  private final Path program;
  private final String mechanism;
  private final Symbolizer symbolizer;

  private Sampler(Path program, String mechanism, Symbolizer symbolizer) {
    this.program = program;
    this.mechanism = mechanism;
    this.symbolizer = symbolizer;
  }

  /** Empty if it cannot be compiled, which {@code notes} is then told. */
  public static Optional<Sampler> compile(
      Supervisor supervisor, Map<String, String> environment, Consumer<String> notes)
      throws IOException {
    String chosen = environment.getOrDefault(VARIABLE, "");
    if (!chosen.isEmpty() && !MECHANISMS.contains(chosen)) {
      throw new BadInput("usage", "%s is `%s`; choose perf or ptrace".formatted(VARIABLE, chosen));
    }
    Path folder = supervisor.newFolder("sampler");
    for (String source : SOURCES) {
      Files.writeString(folder.resolve(source), new Resource(Sampler.class, source).text());
    }
    Path program = folder.resolve("sampler");
    Optional<String> complaint =
        new HelperCompiler(supervisor, environment).compile(program, "-Og");
    if (complaint.isPresent()) {
      notes.accept("there is no profile, as the sampler cannot be compiled: " + complaint.get());
      return Optional.empty();
    }
    String mechanism = chosen.isEmpty() ? MECHANISMS.getFirst() : chosen;
    return Optional.of(new Sampler(program, mechanism, new Symbolizer(supervisor, environment)));
  }

  /** {@code command} under the sampler, which needs to write in the folder of {@code file}. */
  public Command around(Command command, Path file) {
    List<String> words = new ArrayList<>(List.of(program.toString(), file.toString(), mechanism));
    words.addAll(command.words());
    return command.with(words, command.directory(), command.environment());
  }

  public Profile profileOf(Recording recording, ProgramFiles files) throws IOException {
    return new StackResolver(recording, files, symbolizer).profile();
  }
}
