package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A copy of the inputs. Its top stands for the root, so a relative path can leave a project. */
final class WorkTree {
  private final Path top;
  private final Path store;
  private final Map<Path, Copy> copies = new HashMap<>();
  private final Set<Path> folders = new HashSet<>();
  private int storedCount;

  private record Copy(Path original, Map<String, Object> stamp) {}

  WorkTree(Path folder) throws IOException {
    top = Files.createDirectory(folder.resolve("tree"));
    store = Files.createDirectory(folder.resolve("store"));
  }

  Path top() {
    return top;
  }

  Path copyOf(Path path) {
    return Path.of(top + path.toString());
  }

  synchronized void restore(Snapshot wanted) throws IOException {
    Set<Path> needed = new HashSet<>();
    Stream.concat(wanted.folders().stream(), wanted.files().keySet().stream().map(Path::getParent))
        .forEach(folder -> {
          for (Path at = folder; at.getParent() != null && needed.add(at); ) {
            at = at.getParent();
          }
        });
    for (Path file : Set.copyOf(copies.keySet())) {
      if (!copies.get(file).original().equals(wanted.files().get(file))) {
        Files.delete(copyOf(file));
        copies.remove(file);
      }
    }
    for (Path folder : folders.stream().sorted().toList().reversed()) {
      if (!needed.contains(folder)) {
        Files.delete(copyOf(folder));
        folders.remove(folder);
      }
    }
    for (Path folder : needed) {
      if (folders.add(folder)) {
        Files.createDirectories(copyOf(folder));
      }
    }
    for (Map.Entry<Path, Path> file : wanted.files().entrySet()) {
      if (!copies.containsKey(file.getKey()) && Files.exists(file.getValue(), NOFOLLOW_LINKS)) {
        Path copy = copyOf(file.getKey());
        Files.copy(file.getValue(), copy, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
        if (!Files.isSymbolicLink(copy)
            && Files.getLastModifiedTime(copy).toInstant().isAfter(Instant.now())) {
          Files.setLastModifiedTime(copy, FileTime.from(Instant.now().minusSeconds(1)));
        }
        copies.put(file.getKey(), new Copy(file.getValue(), stamp(copy)));
      }
    }
  }

  synchronized Snapshot takeChanges() throws IOException {
    Map<Path, Path> written = new HashMap<>();
    Set<Path> made = new HashSet<>();
    Set<Path> gone = new HashSet<>(folders);
    gone.addAll(copies.keySet());
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path copy : paths.skip(1).toList()) {
        Path path = Path.of("/").resolve(top.relativize(copy));
        Copy known = copies.get(path);
        if (Files.isDirectory(copy, NOFOLLOW_LINKS)) {
          boolean _ = folders.contains(path) ? gone.remove(path) : made.add(path);
        } else {
          if (known != null) {
            gone.remove(path);
          }
          if (known == null || !known.stamp().equals(stamp(copy))) {
            written.put(path, Files.move(copy, store.resolve(Integer.toString(storedCount++))));
          }
        }
      }
    }
    copies.keySet().removeAll(gone);
    copies.keySet().removeAll(written.keySet());
    folders.removeAll(gone);
    folders.addAll(made);
    return new Snapshot(written, made, gone);
  }

  private static Map<String, Object> stamp(Path file) throws IOException {
    return Files.readAttributes(file, "unix:size,lastModifiedTime,ctime,ino", NOFOLLOW_LINKS);
  }
}
