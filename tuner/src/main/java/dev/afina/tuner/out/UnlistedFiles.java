package dev.afina.tuner.out;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.afina.exec.Digest;
import dev.afina.exec.FileKind;
import dev.afina.tuner.change.ChangeFile;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Recognizes by their structure the files of Afina's that no manifest lists: all that the first
 * release wrote, and the report that the agent writes on its own.
 */
record UnlistedFiles(Path folder, Manifest manifest) {
  private static final int LARGEST_TEXT = 64 << 20;
  private static final int ELF_TAIL = 1 << 16;
  private static final Pattern REPORT =
      Pattern.compile(
          "\\s*<!DOCTYPE html>\\s*<html lang=\"en\">\\s*<head>(\\s*<meta [^>]*>){3}"
              + "\\s*<title>Afina: .*</html>\\s*",
          Pattern.DOTALL);
  private static final Pattern BOLT_NOTE =
      Pattern.compile("BOLT revision: [^\\x00]* -o [^\\x00]*/afina-\\d+/bolt-\\d+/");
  private static final Pattern ARGS_HEADER =
      Pattern.compile(
          "# Afina: (tuned for Java .*|predicted, and not measured|the last tuning found no"
              + " gain)\\.");
  private static final Pattern FILE_OPTION =
      Pattern.compile(
          "\"?-(XX:\\w+=.*/afina-(classes|commands|directives)\\.\\w+|javaagent:.*=mode=speculate"
              + "|Xlog:cds\\*=off.*|XX:\\+UnlockDiagnosticVMOptions|XX:-DisplayVMOutput)\"?");
  private static final Pattern SPECULATION_LINE =
      Pattern.compile(
          "The program (entered no|spent no time in a) nest of loops over arrays\\.|\\S.*: left"
              + " alone; .*|  +\\S.*");

  static Manifest manifestOf(Path folder) throws IOException {
    return new UnlistedFiles(folder, Manifest.empty()).scan();
  }

  private Manifest scan() throws IOException {
    JsonNode result =
        json("result.json", "verdict", "explanation", "changes", "samples", "machine", "seconds");
    if (!result.isMissingNode()) {
      add("result.json");
    }
    if (REPORT.matcher(text("report.html")).matches()) {
      add("report.html");
    }
    JsonNode evaluation = json("evaluation.json", "learner", "programs");
    if (!evaluation.isMissingNode()) {
      add("evaluation.json");
      String tables = text("evaluation.md");
      if (tables.startsWith("Learner: " + evaluation.path("learner").asText() + "\n\n")
          && tables.endsWith("|\n")) {
        add("evaluation.md");
      }
    }
    addJvmArgs(result);
    addPrograms(result);
    Optional<ChangeSet> changes = addChanges();
    return manifest.winnerFiles().isEmpty()
        ? manifest
        : manifest.with(WinnerInputs.of(folder, new OutFolder.Winner(changes, Map.of(), Map.of())));
  }

  private Optional<ChangeSet> addChanges() throws IOException {
    JsonNode stored = parse(text(OutFolder.CHANGES.toString()));
    if (!stored.path("format").isInt()
        || !stored.path("root").isTextual()
        || !stored.at("/files/0/after").isTextual()) {
      return Optional.empty();
    }
    ChangeSet changes = ChangeFile.read(folder.resolve(OutFolder.CHANGES));
    addToWinner(OutFolder.CHANGES, Digest.of(folder.resolve(OutFolder.CHANGES)).hex());
    addToWinner(OutFolder.PATCH, Digest.of(changes.patch()).hex());
    for (FileChange change : changes.changes()) {
      addToWinner(
          OutFolder.nameOfCopy(changes, change),
          Digest.of(change.after().getBytes(ISO_8859_1)).hex());
    }
    return Optional.of(changes);
  }

  private void addJvmArgs(JsonNode result) throws IOException {
    String args = text("jvm.args");
    List<String> lines = args.lines().toList();
    if (lines.isEmpty()
        || !ARGS_HEADER.matcher(lines.getFirst()).matches()
        || !areUnedited(lines, result)) {
      return;
    }
    for (String name :
        List.of(
            "jvm.args",
            "afina-classes.jsa",
            "afina-classes.aot",
            "afina-directives.json",
            "afina-commands.txt")) {
      if (name.equals("jvm.args") || args.contains("/" + name)) {
        add(name);
        if (result.isMissingNode() ? lines.size() > 1 : result.has("usage") && won(result)) {
          manifest.winnerFiles().add(name);
        }
      }
    }
  }

  /** Beside the options that name its files, jvm.args has just the flags that its result lists. */
  private static boolean areUnedited(List<String> lines, JsonNode result) {
    Set<String> flags =
        lines.stream().skip(1).filter(FILE_OPTION.asMatchPredicate().negate()).collect(toSet());
    if (!lines.getFirst().contains("tuned for")) {
      return flags.isEmpty();
    }
    if (!result.has("usage") || !won(result)) {
      return flags.stream().allMatch(flag -> flag.matches("-XX:\\S+"));
    }
    return flags.equals(
        result
            .path("changes")
            .valueStream()
            .flatMap(change -> change.path("flags").valueStream())
            .map(JsonNode::asText)
            .filter(FILE_OPTION.asMatchPredicate().negate())
            .collect(toSet()));
  }

  private void addPrograms(JsonNode result) throws IOException {
    Path bin = folder.resolve(OutFolder.PROGRAMS);
    if (result.isMissingNode() || !Files.isDirectory(bin) || !Files.isReadable(bin)) {
      return;
    }
    JsonNode layout = result.has("layout") ? result.path("layout") : result;
    List<Path> programs = new ArrayList<>();
    try (Stream<Path> files = Files.list(bin)) {
      for (Path name : files.map(folder::relativize).toList()) {
        if (OwnedFiles.isPlainFile(folder, name) && isLaidOut(folder.resolve(name))) {
          programs.add(name);
        }
      }
    }
    for (Path name : programs) {
      add(name.toString());
      String command = layout.path("command").asText();
      if (layout.has("functions")
          && won(layout)
          && (programs.size() == 1 || command.contains(name.getFileName().toString()))) {
        manifest.winnerFiles().add(name.toString());
      }
    }
  }

  static boolean won(JsonNode result) {
    return result.path("verdict").asText().equals("faster");
  }

  /** BOLT ends a program with a note of its command line, which names Afina's scratch folder. */
  private static boolean isLaidOut(Path file) throws IOException {
    try (RandomAccessFile program = new RandomAccessFile(file.toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(ELF_TAIL, program.length())];
      program.seek(program.length() - tail.length);
      program.readFully(tail);
      return FileKind.ELF.matches(file) && BOLT_NOTE.matcher(new String(tail, ISO_8859_1)).find();
    }
  }

  /** Lists the agent's two files in {@code manifest}, if they agree with each other. */
  static void addSpeculation(Path folder, Manifest manifest) throws IOException {
    UnlistedFiles files = new UnlistedFiles(folder, manifest);
    JsonNode nests = files.json("speculation.json", "nests").path("nests");
    if (!nests.isArray() || !nests.valueStream().allMatch(nest -> nest.has("versions"))) {
      return;
    }
    files.add("speculation.json");
    List<String> methods = nests.findValuesAsText("method");
    String text = files.text("speculation.txt");
    if (!text.isEmpty()
        && text.lines()
            .allMatch(line ->
                SPECULATION_LINE.matcher(line).matches()
                    || methods.stream().anyMatch(line::startsWith))) {
      files.add("speculation.txt");
    }
  }

  private void add(String name) throws IOException {
    manifest.add(Path.of(name), Digest.of(folder.resolve(name)).hex());
  }

  private void addToWinner(Path name, String digest) {
    manifest.add(name, digest);
    manifest.winnerFiles().add(name.toString());
  }

  /** The file's JSON if it has a format and all of {@code fields}, or else the missing node. */
  private JsonNode json(String name, String... fields) throws IOException {
    JsonNode stored = parse(text(name));
    return stored.path("format").isInt() && Stream.of(fields).allMatch(stored::has)
        ? stored
        : MissingNode.getInstance();
  }

  private static JsonNode parse(String text) {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(text);
    } catch (JacksonException _) {
      return MissingNode.getInstance();
    }
  }

  /** Empty for what cannot be a text of Afina's. */
  private String text(String name) throws IOException {
    Path file = folder.resolve(name);
    return OwnedFiles.isPlainFile(folder, Path.of(name)) && Files.size(file) <= LARGEST_TEXT
        ? new String(Files.readAllBytes(file), UTF_8)
        : "";
  }
}
