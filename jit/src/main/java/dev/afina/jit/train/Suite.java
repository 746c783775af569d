package dev.afina.jit.train;

import dev.afina.exec.workload.Section;
import dev.afina.jit.jvm.JavaCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The programs to train or evaluate on, by their names. */
public record Suite(Map<String, JavaCommand> programs) {
  public Suite {
    programs = Collections.unmodifiableMap(new LinkedHashMap<>(programs));
  }

  /** A TOML file of {@code [[program]]} tables, whose commands run from its folder. */
  public static Suite read(Path file) throws IOException {
    Section top = Section.read(file);
    top.allowOnly(List.of("program"));
    Map<String, JavaCommand> programs = new LinkedHashMap<>();
    for (Section program : top.sections("program")) {
      program.allowOnly(List.of("name", "command", "cwd"));
      String name = program.requiredText("name", "what the program's rows are called");
      List<String> words = program.texts("command");
      if (!JavaCommand.startsJava(words)) {
        throw program.fault("command", "must be a list of words, of which the first is `java`");
      }
      Path directory = file.resolveSibling(program.text("cwd").orElse(".")).normalize();
      if (!Files.isDirectory(directory)) {
        throw program.fault("cwd", "names no folder");
      }
      if (programs.put(name, new JavaCommand(words, directory)) != null) {
        throw program.fault("name", "is that of an earlier program");
      }
    }
    if (programs.isEmpty()) {
      throw top.missing("program", "the commands to run, in [[program]] tables");
    }
    return new Suite(programs);
  }
}
