package dev.afina.exec.runner;

import java.io.IOException;
import java.nio.file.Path;

/** Follows the links in paths that may exist only in the sandbox. */
public final class RealPaths {
  private RealPaths() {}

  /** The real path of as much of the absolute {@code path} as exists, and then the rest. */
  public static Path of(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      return ofFolderOf(path);
    }
  }

  /** The same, but a link that the path ends in is not followed. */
  public static Path ofFolderOf(Path path) {
    Path parent = path.getParent();
    return parent == null ? path : of(parent).resolve(path.getFileName()).normalize();
  }
}
