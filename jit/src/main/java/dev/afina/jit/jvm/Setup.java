package dev.afina.jit.jvm;

import dev.afina.jit.plan.Assignment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * All that Afina changes about a JVM.
 *
 * @param archive one that was made for these flags
 */
public record Setup(List<String> flags, Optional<Archive> archive, Assignment plans) {
  public Setup {
    flags = List.copyOf(flags);
  }

  static final String DIRECTIVES = "afina-directives.json";
  static final String COMMANDS = "afina-commands.txt";

  /** The JVM's options. The files for the plans are written into {@code folder}. */
  public List<String> options(Path folder) throws IOException {
    List<String> options = new ArrayList<>(flags);
    archive.ifPresent(it -> options.addAll(it.options()));
    if (!plans.commands().isEmpty()) {
      options.add(
          "-XX:CompileCommandFile="
              + Files.writeString(
                  folder.resolve(COMMANDS),
                  "quiet\n" + String.join("\n", plans.commands()) + "\n"));
    }
    if (!plans.directives().isEmpty()) {
      options.add("-XX:+UnlockDiagnosticVMOptions");
      // Nothing less keeps the JVM from announcing the directives on stdout.
      options.add("-XX:-DisplayVMOutput");
      options.add(
          "-XX:CompilerDirectivesFile="
              + Files.writeString(
                  folder.resolve(DIRECTIVES), plans.directives().toPrettyString() + "\n"));
    }
    return options;
  }

  public static Setup of(Assignment plans) {
    return new Setup(List.of(), Optional.empty(), plans);
  }
}
