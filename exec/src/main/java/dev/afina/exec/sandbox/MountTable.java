package dev.afina.exec.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The machine's mounts.
 *
 * @param types of the file system on each mount point
 */
record MountTable(Map<Path, String> types) {
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");

  /** Those that can be looked into without waiting for a server. */
  private static final Set<String> LOCAL =
      Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "overlay");

  static MountTable read() throws IOException {
    Map<Path, String> types = new HashMap<>();
    String table = new String(Files.readAllBytes(Path.of("/proc/self/mounts")), UTF_8);
    for (String line : table.lines().toList()) {
      String[] fields = line.split(" ", -1);
      String point =
          ESCAPE
              .matcher(fields[1])
              .replaceAll(code ->
                  Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))));
      try {
        types.put(Path.of(point), fields[2]);
      } catch (InvalidPathException outsideTheLocale) {
        // An overlay above that mount fails, and its folder stays read-only.
      }
    }
    return new MountTable(types);
  }

  boolean isLocal(Path path) {
    return FilePaths.upFrom(path)
        .filter(types::containsKey)
        .findFirst()
        .filter(point -> LOCAL.contains(types.get(point)))
        .isPresent();
  }

  List<Path> below(Path folder) {
    return types.keySet().stream()
        .filter(point -> point.startsWith(folder) && !point.equals(folder))
        .toList();
  }
}
