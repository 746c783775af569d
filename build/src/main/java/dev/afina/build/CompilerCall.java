package dev.afina.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.trial.SourceKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One call of a compiler by the user's build, as a shim logged it. */
record CompilerCall(Path directory, String compiler, List<String> arguments, boolean failed) {
  /** Options that say what to write, whose value is the next argument. */
  private static final Set<String> OUTPUT_OPTIONS = Set.of("-o", "-MF", "-MT", "-MQ");

  private static final Set<String> OUTPUT_SWITCHES = Set.of("-c", "-MD", "-MMD", "-MP");
  private static final Set<String> PREPROCESS_ONLY = Set.of("-E", "-M", "-MM");

  static CompilerCall read(Path log) throws IOException {
    List<String> words = List.of(new String(Files.readAllBytes(log), UTF_8).split("\0", -1));
    return new CompilerCall(
        Path.of(words.get(0)),
        words.get(1),
        words.subList(2, words.size() - 1),
        log.toString().endsWith(".failed"));
  }

  /** The same call with other paths in its words. */
  CompilerCall mapped(UnaryOperator<String> paths) {
    return new CompilerCall(
        Path.of(paths.apply(directory.toString())),
        compiler,
        arguments.stream().map(paths).toList(),
        failed);
  }

  /** The C, C++ and Fortran files that it compiles to code, as absolute paths. */
  List<Path> sources() {
    return arguments.stream().anyMatch(PREPROCESS_ONLY::contains)
        ? List.of()
        : arguments.stream()
            .filter(CompilerCall::isSource)
            .map(name -> directory.resolve(name))
            .toList();
  }

  /** Its options, without inputs and outputs. */
  List<String> flags() {
    List<String> flags = new ArrayList<>();
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (OUTPUT_OPTIONS.contains(argument) && rest.hasNext()) {
        rest.next();
      } else if (!OUTPUT_SWITCHES.contains(argument)
          && !isSource(argument)
          && !argument.endsWith(".o")) {
        flags.add(argument);
      }
    }
    return flags;
  }

  private static boolean isSource(String argument) {
    return !argument.startsWith("-") && SourceKind.of(Path.of(argument)).isPresent();
  }
}
