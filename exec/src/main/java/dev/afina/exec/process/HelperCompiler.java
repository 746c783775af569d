package dev.afina.exec.process;

import dev.afina.exec.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles a C program of Afina's own, which makes the system calls that Java cannot. */
public record HelperCompiler(Supervisor supervisor, Map<String, String> environment) {
  private static final double LIMIT_SECONDS = 60;

  /**
   * Makes {@code program} from the C file of its name beside it, or says why it cannot. The
   * system's compiler comes first, since {@code CC} may be a wrapper or a cross compiler.
   */
  public Optional<String> compile(Path program, String... flags) throws IOException {
    String name = program.getFileName().toString();
    String chosen = environment.getOrDefault("CC", "");
    Map<String, String> path =
        environment.containsKey("PATH") ? Map.of("PATH", environment.get("PATH")) : Map.of();
    String complaint = "no C compiler is installed";
    for (String compiler : List.of("cc", "gcc", chosen.isBlank() ? "clang" : chosen)) {
      List<String> words = new ArrayList<>(ShellWords.split(compiler));
      words.addAll(List.of(flags));
      words.addAll(List.of("-std=gnu99", "-o", name, name + ".c"));
      Completion completion =
          supervisor.runTool(words, FilePaths.parent(program), path, LIMIT_SECONDS);
      if (completion.ending().succeeded() && Files.exists(program)) {
        return Optional.empty();
      }
      if (!completion.ending().equals(Ending.NOT_FOUND)) {
        complaint =
            "%s %s: %s".formatted(compiler, completion.ending().phrase(), completion.errors());
      }
    }
    return Optional.of(complaint);
  }
}
