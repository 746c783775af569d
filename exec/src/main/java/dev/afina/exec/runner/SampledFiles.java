package dev.afina.exec.runner;

import dev.afina.exec.FilePaths;
import dev.afina.exec.profile.ProgramFiles;
import dev.afina.exec.sandbox.Snapshot;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The binaries and sources of a program, as they are after a sampled run. */
final class SampledFiles implements ProgramFiles {
  private final Program program;
  private final Snapshot files;
  private final Path root;

  /** The user's spelling of each source, by its path without links. */
  private final Map<Path, Path> sources = new HashMap<>();

  private final Map<String, String> resolved = new HashMap<>();

  SampledFiles(Program program, Snapshot files) {
    this.program = program;
    this.files = files;
    root = program.workload().root();
    Stream.concat(program.frozen().keySet().stream(), program.flags().keySet().stream())
        .forEach(source -> sources.put(FilePaths.real(source), source));
  }

  @Override
  public Optional<Path> binary(String mapped) {
    Path realRoot = FilePaths.real(root);
    return pathOf(program.sandbox().inUsersTerms(mapped))
        .filter(Path::isAbsolute)
        .map(path -> path.startsWith(realRoot) ? root.resolve(realRoot.relativize(path)) : path)
        .filter(path ->
            path.startsWith(root)
                || files.files().containsKey(path)
                || program.workload().executable().equals(Optional.of(path)))
        .flatMap(files::contentOf)
        .filter(Files::isRegularFile);
  }

  @Override
  public String source(String recorded) {
    return resolved.computeIfAbsent(
        recorded,
        _ ->
            pathOf(program.inUsersTerms(program.sandbox().inUsersTerms(recorded)))
                .map(path -> usersPath(path).toString())
                .orElse(""));
  }

  private Path usersPath(Path recorded) {
    Path path = root.resolve(recorded);
    Path real = FilePaths.real(path);
    if (sources.containsKey(real)) {
      return sources.get(real);
    }
    boolean exists = files.contentOf(path.normalize()).filter(Files::exists).isPresent();
    return exists ? path.normalize() : endingAlike(path.normalize()).orElse(path.normalize());
  }

  /** The one source with the longest common end, for a build that uses -ffile-prefix-map. */
  private Optional<Path> endingAlike(Path path) {
    for (int first = 0; first < path.getNameCount(); first++) {
      Path end = path.subpath(first, path.getNameCount());
      List<Path> alike = sources.values().stream().filter(it -> it.endsWith(end)).toList();
      if (!alike.isEmpty()) {
        return Optional.of(alike.getFirst()).filter(_ -> alike.size() == 1);
      }
    }
    return Optional.empty();
  }

  private static Optional<Path> pathOf(String text) {
    try {
      return Optional.of(Path.of(text));
    } catch (InvalidPathException outsideTheLocale) {
      return Optional.empty();
    }
  }
}
