package dev.afina.exec;

import java.nio.file.Path;
import java.util.Map;

/** Where Afina keeps what may be deleted at any time. */
public final class CacheFolder {
  private CacheFolder() {}

  public static Path in(Map<String, String> environment) {
    String named = environment.getOrDefault("XDG_CACHE_HOME", "");
    return (named.isEmpty()
            ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache")
            : Path.of(named))
        .resolve("afina")
        .toAbsolutePath();
  }
}
