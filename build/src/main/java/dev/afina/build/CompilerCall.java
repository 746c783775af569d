package dev.afina.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.trial.SourceKind;
import dev.afina.frontend.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One call of a compiler by the user's build, as a shim logged it. */
public record CompilerCall(
    Path directory, String compiler, List<String> arguments, boolean failed) {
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
        paths.apply(compiler),
        arguments.stream().map(paths).toList(),
        failed);
  }

  /** The C, C++ and Fortran files that it compiles to code, as absolute paths. */
  public List<Path> sources() {
    return arguments.stream().anyMatch(PREPROCESS_ONLY::contains)
        ? List.of()
        : arguments.stream()
            .filter(CompilerCall::isSource)
            .map(name -> directory.resolve(name))
            .toList();
  }

  /** Its options, without inputs and outputs. */
  public List<String> flags() {
    List<String> flags = new ArrayList<>();
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (OUTPUT_OPTIONS.contains(argument) && rest.hasNext()) {
        rest.next();
      } else if (!OUTPUT_SWITCHES.contains(argument)
          && !argument.matches("-M[FTQ].+")
          && !isSource(argument)
          && !argument.endsWith(".o")) {
        flags.add(argument);
      }
    }
    return flags;
  }

  /** The call that gives the same diagnostics on its sources, and makes no object. */
  CompilerCall withoutOutputs() {
    List<String> words =
        new ArrayList<>(
            flags().stream()
                .filter(flag -> !flag.matches("-S|-l.*|-L.+|-Wl,.*|-Wp,-M.*|.*\\.(a|so)"))
                .toList());
    words.addAll(
        sources().size() == 1 ? List.of("-S", "-o", "/dev/null") : List.of("-fsyntax-only"));
    // With the source's name as the user has spelled it.
    arguments.stream().filter(CompilerCall::isSource).forEach(words::add);
    return new CompilerCall(directory, compiler, words, false);
  }

  /** The file that it is told to write. */
  Optional<Path> output() {
    int at = arguments.lastIndexOf("-o");
    Optional<String> name =
        at < 0 || at == arguments.size() - 1
            ? arguments.stream()
                .filter(word -> word.matches("-o.+\\.o"))
                .findFirst()
                .map(word -> word.substring(2))
            : Optional.of(arguments.get(at + 1));
    return name.map(file -> directory.resolve(file).normalize());
  }

  /** Of one of its sources, if it makes objects. */
  Path objectOf(Path source) {
    return output()
        .orElseGet(() ->
            directory.resolve(source.getFileName().toString().replaceFirst("\\.[^.]*$", ".o")));
  }

  CompilerCall with(List<String> more) {
    return new CompilerCall(
        directory, compiler, Stream.concat(arguments.stream(), more.stream()).toList(), failed);
  }

  /** If one of {@code others} has preprocessed this call's source, the one call that does both. */
  CompilerCall beforePreprocessing(List<CompilerCall> others) {
    List<Path> own = sources().stream().map(Path::normalize).toList();
    for (CompilerCall other : own.size() == 1 ? others : List.<CompilerCall>of()) {
      if (other.arguments.contains("-E") && other.output().equals(Optional.of(own.getFirst()))) {
        List<String> read =
            other.arguments.stream()
                .filter(word ->
                    isSource(word) && !word.endsWith(own.getFirst().getFileName().toString()))
                .toList();
        if (read.size() == 1) {
          return withSource(
              other.directory.resolve(read.getFirst()),
              other.arguments.stream().filter(word -> word.matches("-[DU].+")).toList());
        }
      }
    }
    return this;
  }

  /** The call that preprocesses {@code source} under {@code macros} itself, in place of its own. */
  CompilerCall withSource(Path source, List<String> macros) {
    List<String> words =
        new ArrayList<>(macros.stream().filter(macro -> !arguments.contains(macro)).toList());
    if (Language.isFortran(source)) {
      words.add("-cpp");
    }
    arguments.stream()
        .filter(word -> !word.equals("-fpreprocessed"))
        .map(word -> isSource(word) ? source.toString() : word)
        .forEach(words::add);
    return new CompilerCall(directory, compiler, words, failed);
  }

  private static boolean isSource(String argument) {
    return !argument.startsWith("-") && SourceKind.of(Path.of(argument)).isPresent();
  }
}
