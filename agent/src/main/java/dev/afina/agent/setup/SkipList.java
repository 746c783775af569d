package dev.afina.agent.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The packages, classes and methods that the user wants left alone.
 *
 * @param entries such as {@code a.b}, {@code a.b.C}, {@code a.b.C.run} or {@code a.b.Test*}
 */
public record SkipList(List<String> entries) {
  public SkipList {
    entries = List.copyOf(entries);
  }

  /** One entry on each line; {@code #} begins a comment. */
  static SkipList read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("the agent's `skip` names no file: " + file);
    }
    return new SkipList(
        new String(Files.readAllBytes(file), UTF_8)
            .lines()
            .map(line -> line.replaceAll("^\uFEFF|#.*", "").strip())
            .filter(entry -> !entry.isEmpty())
            .toList());
  }

  /** Whether an entry covers {@code method}, written as {@code a.b.C.run()V}. */
  public boolean covers(String method) {
    for (String entry : entries) {
      if (covers(entry, method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean covers(String entry, String method) {
    if (entry.endsWith("*")) {
      return method.regionMatches(0, entry, 0, entry.length() - 1);
    }
    return method.startsWith(entry)
        && (method.length() == entry.length() || ".$(".indexOf(method.charAt(entry.length())) >= 0);
  }
}
