package dev.afina.exec.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The writable folders that are empty before a command. They must be so again if it is repeated, or
 * its probes would leave two records.
 */
record EmptyFolders(List<Path> folders) {
  static EmptyFolders of(Sandbox.Access access) {
    return new EmptyFolders(
        access.writable().stream()
            .filter(folder -> FileTrees.entries(folder, 1).isEmpty())
            .toList());
  }

  void restore() throws IOException {
    for (Path folder : folders) {
      for (Path entry : FileTrees.entries(folder, Integer.MAX_VALUE)) {
        FileTrees.delete(entry);
      }
    }
  }
}
