package dev.afina.exec.sandbox;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.FilePaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * The inputs' folders that the user names by way of a symbolic link, as a home often is. Mounts
 * need their real paths, and the caller expects its own back.
 */
final class Aliases {
  private final Map<Path, Path> realOfGiven = new HashMap<>();
  private final Map<Path, Path> givenOfReal = new HashMap<>();

  Aliases(SandboxInputs inputs) {
    for (Path input : inputs.all().toList()) {
      Path given = Files.isDirectory(input) ? input : FilePaths.parent(input);
      Path real = FilePaths.real(given);
      if (!real(given).equals(real)) {
        realOfGiven.put(given, real);
      }
      if (FilePaths.upFrom(real).noneMatch(givenOfReal::containsKey)) {
        givenOfReal.put(real, given);
      }
    }
  }

  Path real(Path path) {
    return replace(path, realOfGiven);
  }

  Snapshot real(Snapshot files) {
    return realOfGiven.isEmpty() ? files : files.renamed(this::real);
  }

  Snapshot given(Snapshot files) {
    return realOfGiven.isEmpty() ? files : files.renamed(path -> replace(path, givenOfReal));
  }

  private static Path replace(Path path, Map<Path, Path> prefixes) {
    return FilePaths.upFrom(path)
        .filter(prefixes::containsKey)
        .findFirst()
        .map(prefix -> requireNonNull(prefixes.get(prefix)).resolve(prefix.relativize(path)))
        .orElse(path);
  }
}
