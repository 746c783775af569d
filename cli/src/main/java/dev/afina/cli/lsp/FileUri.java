package dev.afina.cli.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the addresses of documents. Editors differ in which characters they escape. */
final class FileUri {
  private static final Pattern LOCAL_FILE = Pattern.compile("(?is)file:(?://(?:localhost)?)?(/.*)");

  private FileUri() {}

  /** Empty if {@code uri} is not that of a file on this machine. */
  static Optional<Path> path(String uri) {
    Matcher file = LOCAL_FILE.matcher(uri);
    if (!file.matches()) {
      return Optional.empty();
    }
    try {
      // The decoder is meant for forms, in which a plus is a blank.
      return Optional.of(Path.of(URLDecoder.decode(file.group(1).replace("+", "%2B"), UTF_8)));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }
}
