package dev.afina.build;

import dev.afina.exec.FilePaths;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Pgo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * gcc keeps the counts of an object that the build names by its absolute path under that path. They
 * must follow a project that has moved.
 */
final class MovedCounts {
  private MovedCounts() {}

  /** Lays the counts out in the empty {@code folder}, for the {@code objects} in {@code root}. */
  static CompilerSettings follow(
      CompilerSettings settings, Path root, List<String> objects, Path folder) throws IOException {
    Pgo pgo = settings.pgo();
    if (pgo == null || pgo.format() != Pgo.Format.GCOV) {
      return settings;
    }
    Path stored = Path.of(pgo.folder());
    List<Path> files;
    try (Stream<Path> all = Files.walk(stored)) {
      files = all.filter(Files::isRegularFile).map(stored::relativize).toList();
    }
    if (files.stream().allMatch(file -> file.getNameCount() == 1)) {
      return settings;
    }
    for (Path file : files) {
      Optional<Path> name =
          objects.stream()
              .map(object -> Path.of(object.replaceFirst("\\.\\w+$", ".gcda")))
              .filter(counts -> file.getNameCount() > 1 && file.normalize().endsWith(counts))
              .max(Comparator.comparingInt(Path::getNameCount));
      Path copy =
          name.map(counts -> FilePaths.under(folder, root.resolve(counts)))
              .orElse(folder.resolve(file));
      Files.createDirectories(FilePaths.parent(copy));
      Files.copy(stored.resolve(file), copy, StandardCopyOption.REPLACE_EXISTING);
    }
    return settings.withPgo(new Pgo(pgo.phase(), pgo.format(), folder.toString()));
  }
}
