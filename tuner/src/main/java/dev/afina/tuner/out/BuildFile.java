package dev.afina.tuner.out;

import static dev.afina.tuner.out.VersionedJson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.afina.exec.runner.ObservedBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * build.json: all that is needed to build and run the winner, beside its sources.
 *
 * @param root the workload's, relative to the out folder
 * @param build null if there is nothing to build
 * @param options those of a JVM
 * @param processor the one that the winner needs, if any
 * @param laidOut the executable that gets a layout, relative to the root
 */
public record BuildFile(
    int format,
    String root,
    @Nullable ObservedBuild build,
    WinnerSettings settings,
    List<Option> options,
    @Nullable String processor,
    @Nullable String laidOut) {
  public static final Path NAME = Path.of("build.json");
  public static final int FORMAT = 1;
  private static final Path JVM_ARGS = Path.of("jvm.args");

  /** An option that is {@code text}, and then the path of the out folder's {@code file}, if any. */
  public record Option(String text, @Nullable String file) {
    /** What stands before the path that {@code option} ends in. */
    public static String prefixOf(String option) {
      return option.substring(0, option.indexOf(option.startsWith("-javaagent:") ? ':' : '=') + 1);
    }
  }

  public BuildFile {
    options = List.copyOf(options);
  }

  public void write(Path folder) throws IOException {
    Files.write(
        folder.resolve(NAME), JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
  }

  /** That of the winner in {@code out}, if there is a winner. */
  public static Optional<BuildFile> read(OutFolder out) throws IOException {
    if (!out.hasWinner()) {
      return Optional.empty();
    }
    if (!out.isOfWinner(NAME)) {
      return Optional.of(inferred(out));
    }
    return Optional.of(
        VersionedJson.read(out.requireIntact(NAME), BuildFile.class, FORMAT, "tune again"));
  }

  /** The first release wrote none, and neither does {@code jit predict}. */
  private static BuildFile inferred(OutFolder out) throws IOException {
    Optional<Path> file = out.find(OutFolder.WINNER_RESULT).or(() -> out.find(OutFolder.RESULT));
    JsonNode result =
        file.isPresent() ? JSON.readTree(Files.readAllBytes(file.get())) : JSON.missingNode();
    String line = result.path("build").asText();
    // Only the line for a list of files could be run before `afina apply`.
    boolean ofProject = !result.at("/next/0").asText().equals(line);
    Optional<Path> root = out.changes().map(changes -> changes.root());
    return new BuildFile(
        FORMAT,
        root.isPresent() ? out.folder().toRealPath().relativize(root.get()).toString() : "..",
        root.isEmpty() || line.isEmpty() ? null : ObservedBuild.of(line, ofProject),
        WinnerSettings.NONE,
        out.isOfWinner(JVM_ARGS) ? List.of(new Option("@", JVM_ARGS.toString())) : List.of(),
        null,
        null);
  }
}
