package dev.afina.tuner.out;

import static dev.afina.tuner.out.VersionedJson.JSON;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * whole-program.json: the winner has sources that are right only in the program that was tuned, so
 * that no patch may hold them. Paths are relative to the workload's root.
 *
 * @param sources those files. The folder whole-program has their texts, under their numbers.
 * @param flags of each file that the build compiled
 */
public record WholeProgram(int format, List<String> sources, Map<String, List<String>> flags) {

  public static final Path NAME = Path.of("whole-program.json");
  private static final Path FOLDER = Path.of("whole-program");
  private static final int FORMAT = 1;

  /** Writes the record and the texts of {@code winner} into the folder {@code staging}. */
  public static void write(Configuration winner, Program program, Path staging) throws IOException {
    Path root = program.workload().root();
    List<String> sources = new ArrayList<>();
    Files.createDirectory(staging.resolve(FOLDER));
    for (Map.Entry<String, String> source : new TreeMap<>(winner.sources()).entrySet()) {
      sources.add(root.relativize(Path.of(source.getKey())).toString());
      Files.writeString(
          staging.resolve(copyOf(sources.size(), sources.getLast())),
          source.getValue(),
          ISO_8859_1);
    }
    Files.write(
        staging.resolve(NAME),
        JSON.writerWithDefaultPrettyPrinter()
            .writeValueAsBytes(new WholeProgram(FORMAT, sources, program.compileLines())));
  }

  private static Path copyOf(int number, String source) {
    return FOLDER.resolve(number + "-" + Path.of(source).getFileName());
  }

  public static Optional<WholeProgram> read(OutFolder out) throws IOException {
    return out.isOfWinner(NAME)
        ? Optional.of(
            VersionedJson.read(out.requireIntact(NAME), WholeProgram.class, FORMAT, "tune again"))
        : Optional.empty();
  }

  /** The text of each source, by its path under {@code root}. */
  public Map<Path, String> texts(OutFolder out, Path root) throws IOException {
    Map<Path, String> texts = new HashMap<>();
    for (String source : sources) {
      texts.put(
          root.resolve(source).normalize(),
          Files.readString(out.requireIntact(copyOf(texts.size() + 1, source)), ISO_8859_1));
    }
    return texts;
  }
}
