package dev.afina.bench;

import static dev.afina.bench.RunDirectory.ROOT;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;

/**
 * A program of bench/jvm, as the words after {@code java}.
 *
 * @param training the input that Afina sees
 * @param unseen another, on which its result is timed
 */
record JavaProgram(String name, List<String> training, List<String> unseen) {
  private static final Path FOLDER = ROOT.resolve("bench/jvm");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin/java").toString();

  /** Without {@code names}, all of them. */
  static List<JavaProgram> named(List<String> names) throws IOException {
    Map<String, List<String>> training = commands("training.toml");
    Map<String, List<String>> unseen = commands("unseen.toml");
    if (!training.keySet().containsAll(names)) {
      throw new BenchmarkException("the Java programs are " + String.join(", ", training.keySet()));
    }
    return (names.isEmpty() ? training.keySet() : names)
        .stream()
            .map(it ->
                new JavaProgram(
                    it, requireNonNull(training.get(it)), requireNonNull(unseen.get(it))))
            .toList();
  }

  private static Map<String, List<String>> commands(String suite) throws IOException {
    TomlArray programs = Toml.parse(FOLDER.resolve(suite)).getArrayOrEmpty("program");
    Map<String, List<String>> commands = new LinkedHashMap<>();
    for (int index = 0; index < programs.size(); index++) {
      List<Object> words = programs.getTable(index).getArrayOrEmpty("command").toList();
      commands.put(
          requireNonNull(programs.getTable(index).getString("name")),
          words.stream().skip(1).map(Object::toString).toList());
    }
    return commands;
  }

  /**
   * The {@code input} with so many times its work, which is its last word. ecj is told to repeat
   * itself.
   */
  static List<String> scaled(List<String> input, int factor) {
    List<String> words = new ArrayList<>(input);
    if (words.getLast().matches("\\d+")) {
      words.add(Integer.toString(factor * Integer.parseInt(words.removeLast())));
    } else if (factor > 1) {
      words.addAll(List.of("-repeat", Integer.toString(factor)));
    }
    return words;
  }

  /** The command line, with the JDK that runs the benchmark. */
  static List<String> command(List<String> options, List<String> words) {
    return Stream.of(List.of(JAVA), options, words).flatMap(List::stream).toList();
  }

  /** Times the program with each of the {@code options}, against a run with none. */
  static CommandRace.Times race(
      List<String> words, List<String> options, int rounds, RunDirectory directory)
      throws IOException, InterruptedException {
    List<List<String>> rivals = options.stream().map(it -> command(List.of(it), words)).toList();
    return new CommandRace(directory).run(command(List.of(), words), rivals, rounds);
  }

  /** Makes a folder for this program, with links that make its relative paths work. */
  RunDirectory directoryIn(RunDirectory parent) throws IOException {
    Path folder = Files.createDirectory(parent.folder().resolve(name));
    for (String part : List.of("target", "scripts")) {
      Files.createSymbolicLink(folder.resolve(part), FOLDER.resolve(part));
    }
    return new RunDirectory(folder);
  }
}
