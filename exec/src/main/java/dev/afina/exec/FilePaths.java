package dev.afina.exec;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Operations on paths that {@link Path} lacks. The files need not exist. */
public final class FilePaths {
  public static final Path ROOT = Path.of("/");
  private static final int LINKS_IN_A_ROW = 8;

  private FilePaths() {}

  /** The root is its own parent. */
  public static Path parent(Path path) {
    return requireNonNullElse(path.getParent(), path);
  }

  /** The path, and then each folder above it. */
  public static Stream<Path> upFrom(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent);
  }

  /** The path as an absolute one if it exists, or else the closest folder above it that does. */
  public static Path nearestExisting(Path path) {
    return upFrom(path.toAbsolutePath())
        .filter(each -> Files.exists(each, NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  /** Where {@code path} is in a tree whose {@code top} stands for the root. */
  public static Path under(Path top, Path path) {
    return path.getNameCount() == 0 ? top : top.resolve(path.subpath(0, path.getNameCount()));
  }

  /** Those of {@code paths} that are not inside another, in order. */
  public static List<Path> outermost(Collection<Path> paths) {
    Set<Path> all = Set.copyOf(paths);
    return all.stream()
        .filter(path -> upFrom(path).skip(1).noneMatch(all::contains))
        .sorted()
        .toList();
  }

  /** The path without links, even if it leads to a file that does not exist. */
  public static Path real(Path path) {
    return real(path, LINKS_IN_A_ROW);
  }

  private static Path real(Path path, int linksLeft) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      Path last = parent == null ? path : real(parent, linksLeft).resolve(path.getFileName());
      try {
        return linksLeft == 0
            ? last
            : real(last.resolveSibling(Files.readSymbolicLink(last)), linksLeft - 1);
      } catch (IOException noLink) {
        return last.normalize();
      }
    }
  }

  /** Resolves the links in the folders above {@code path}, but not a link that it ends in. */
  public static Path withRealParent(Path path) {
    Path parent = path.getParent();
    return parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
  }

  /** The path relative to {@code folder} if it lies inside, and else unchanged. */
  public static Path relativeIfInside(Path folder, Path path) {
    return path.startsWith(folder) ? folder.relativize(path) : path;
  }
}
