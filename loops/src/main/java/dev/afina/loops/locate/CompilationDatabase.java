package dev.afina.loops.locate;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.ShellWords;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.frontend.c.parse.Includers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A compilation database, as CMake, Meson and Bear write it. */
public final class CompilationDatabase {
  private static final Set<String> OUTPUT_OPTIONS = Set.of("-c", "-M", "-MM", "-MD", "-MMD", "-MP");
  private static final Set<String> OUTPUT_OPTIONS_WITH_VALUE = Set.of("-o", "-MF", "-MT", "-MQ");

  private record Entry(Path directory, Path file, List<String> words) {}

  private final Path database;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Path, Entry> byRealPath = new HashMap<>();
  private final Includers includers = new Includers();
  private List<Path> files = List.of();

  private CompilationDatabase(Path database) {
    this.database = database;
  }

  /** Reads the database at {@code path}, or the compile_commands.json in that folder. */
  public static CompilationDatabase read(Path path) throws IOException {
    CompilationDatabase commands =
        new CompilationDatabase(
            Files.isDirectory(path) ? path.resolve("compile_commands.json") : path);
    try {
      JsonNode list = new ObjectMapper().readTree(Files.readAllBytes(commands.database));
      if (!list.isArray()) {
        throw commands.malformed("it holds no list");
      }
      list.forEach(commands::add);
    } catch (JacksonException syntax) {
      throw commands.malformed(syntax.getOriginalMessage());
    }
    commands.index();
    return commands;
  }

  private void index() throws IOException {
    for (Entry entry : entries) {
      if (Files.exists(entry.file())) {
        byRealPath.putIfAbsent(entry.file().toRealPath(), entry);
      }
    }
    files = List.copyOf(new TreeSet<>(byRealPath.keySet()));
  }

  private void add(JsonNode entry) {
    List<String> words =
        entry.has("arguments")
            ? entry.path("arguments").valueStream().map(JsonNode::asText).toList()
            : ShellWords.split(entry.path("command").asText());
    if (words.isEmpty() || !entry.path("file").isTextual()) {
      throw malformed("entry " + (entries.size() + 1) + " lacks its file or its command");
    }
    Path directory = database.toAbsolutePath().resolveSibling(entry.path("directory").asText("."));
    entries.add(new Entry(directory, directory.resolve(entry.path("file").asText()), words));
  }

  private BadInput malformed(String cause) {
    return new BadInput("bad-database", database + " is not a compilation database: " + cause);
  }

  boolean lists(Path file) throws IOException {
    return Files.exists(file) && byRealPath.containsKey(file.toRealPath());
  }

  /**
   * How the first entry for {@code file} compiles it, without the options that name outputs. A file
   * that has none borrows that of a file that includes it, or else of the nearest in its language.
   */
  public Compilation of(Path file) throws IOException {
    Path real = Files.exists(file) ? file.toRealPath() : file;
    Entry entry = byRealPath.get(byRealPath.containsKey(real) ? real : standInFor(real));
    if (entry == null) {
      throw new BadInput("not-in-database", database + " has no entry for " + file);
    }
    List<String> words = withoutInputAndOutputs(entry);
    // A wrapper such as ccache may stand before the compiler.
    List<String> compiler = words.stream().takeWhile(word -> !word.matches("[-@].*")).toList();
    return new Compilation(
        compiler, words.subList(compiler.size(), words.size()), entry.directory(), files);
  }

  private Path standInFor(Path file) throws IOException {
    for (Path includer : includers.filesIncluding(file)) {
      if (lists(includer)) {
        return includer.toRealPath();
      }
    }
    Optional<Language> language = Optional.of(Language.of(file));
    return files.stream()
        .filter(listed -> Language.find(listed).equals(language))
        .max(Comparator.comparingLong(listed -> sharedDepth(listed, file)))
        .orElse(file);
  }

  private static long sharedDepth(Path one, Path other) {
    return Stream.iterate(other, Objects::nonNull, Path::getParent).filter(one::startsWith).count();
  }

  private static List<String> withoutInputAndOutputs(Entry entry) {
    List<String> kept = new ArrayList<>();
    boolean isValue = false;
    for (String word : entry.words()) {
      boolean takesValue = OUTPUT_OPTIONS_WITH_VALUE.contains(word);
      boolean isInput =
          entry.directory().resolve(word).normalize().equals(entry.file().normalize());
      if (!isValue && !takesValue && !isInput && !OUTPUT_OPTIONS.contains(word)) {
        kept.add(word);
      }
      isValue = takesValue;
    }
    return kept;
  }
}
