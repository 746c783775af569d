package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Shell;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a build of a project was seen to do. Paths start from its root.
 *
 * @param sources glob patterns for the files that it compiled
 * @param programs the executables that it linked, the likeliest to be the main one first
 */
public record Discovery(String build, List<String> sources, List<Path> programs) {
  private static final Pattern LIBRARY = Pattern.compile("\\.so(\\.\\d+)*$");
  private static final Pattern NOT_ITS_OWN = Pattern.compile("^build/|(^|/)CMakeFiles/");
  private static final Pattern TEST = Pattern.compile("(?i)test|check|example");

  public static Discovery of(BuildContext context, Path folder, String build) throws IOException {
    Path root = folder.toRealPath();
    SourceProgram program =
        new ProjectProgram(
            context,
            new Project(
                root,
                List.of("**"),
                build,
                Optional.empty(),
                OptionalInt.empty(),
                false,
                List.of(),
                false));
    List<Path> programs = new ArrayList<>();
    for (Path file : ProjectBuild.linkedIn(program.filesOf(Configuration.ORIGINAL))) {
      if (!LIBRARY.matcher(file.toString()).find()) {
        // libtool keeps a program there, and puts a script that finds its libraries in its place.
        Path home = FilePaths.parent(file);
        programs.add(
            root.relativize(
                home.endsWith(".libs") ? home.resolveSibling(file.getFileName()) : file));
      }
    }
    programs.sort(
        Comparator.comparing((Path name) -> TEST.matcher(name.toString()).find())
            .thenComparing(name -> name.startsWith(".."))
            .thenComparing(name -> !root.endsWith(name.getFileName()))
            .thenComparing(name -> !name.startsWith("build/installed"))
            .thenComparingInt(Path::getNameCount)
            .thenComparing(Path::toString));
    return new Discovery(
        build,
        program.sources().stream()
            .map(source -> root.relativize(source.path()).toString())
            .filter(NOT_ITS_OWN.asPredicate().negate())
            .map(name ->
                name.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0")
                    .replaceFirst("[^/]*(?=\\.\\w+$)", "*"))
            .distinct()
            .sorted()
            .toList(),
        programs);
  }

  /** The text of an afina.toml, whose run is {@code command} or else the likeliest program. */
  public String toToml(Optional<String> command) {
    List<String> runs =
        Stream.concat(command.stream(), programs.stream().map(name -> Shell.quoted("./" + name)))
            .toList();
    if (runs.isEmpty()) {
      throw new BadInput(
          "no-program",
          "`"
              + build
              + "` links no program; name a --build that does, or a command to time after --");
    }
    String others =
        runs.stream()
            .skip(command.isPresent() ? runs.size() : 1)
            .limit(10)
            .map(run -> "# command = " + quoted(run) + "\n")
            .collect(Collectors.joining());
    return new Resource(Discovery.class, "afina.toml")
        .text()
        .formatted(
            sources.stream().map(Discovery::quoted).collect(Collectors.joining(", ")),
            quoted(build),
            quoted(runs.getFirst()) + "\n" + others);
  }

  private static String quoted(String text) {
    return '"' + text.replaceAll("[\"\\\\]", "\\\\$0").replace("\n", "\\n") + '"';
  }
}
