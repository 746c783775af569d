package dev.afina.core;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The folder where Afina keeps what outlasts a run. */
public final class AfinaHome {
  private AfinaHome() {}

  /** $AFINA_HOME, or else a folder in the user's data folder. It may not exist yet. */
  public static Path of(Map<String, String> environment) {
    Path home = folder(environment, "HOME").orElse(Path.of(System.getProperty("user.home")));
    Path data = folder(environment, "XDG_DATA_HOME").orElse(home.resolve(".local/share"));
    return folder(environment, "AFINA_HOME").orElse(data.resolve("afina")).toAbsolutePath();
  }

  private static Optional<Path> folder(Map<String, String> environment, String variable) {
    return Optional.ofNullable(environment.get(variable))
        .filter(value -> !value.isEmpty())
        .map(Path::of);
  }
}
