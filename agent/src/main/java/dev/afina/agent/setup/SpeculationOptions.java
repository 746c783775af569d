package dev.afina.agent.setup;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The options of {@code mode=speculate}.
 *
 * @param plans how many schedules to compute for each model of a nest, at most
 * @param path the folder for the report, if there is to be one
 * @param cache the folder of the remembered winners, if they are used
 * @param rehearse whether every loop waits for all its versions, and runs them in turn
 * @param learn whether the run only serves to find the winners, so that a hot loop may wait for its
 *     first version
 */
public record SpeculationOptions(
    boolean incremental,
    int plans,
    int threads,
    SkipList skip,
    Optional<Path> path,
    Optional<Path> cache,
    Optional<Path> launcher,
    boolean rehearse,
    boolean learn,
    boolean debug) {
  private static final List<String> NAMES =
      List.of(
          "mode",
          "scheduling",
          "plans",
          "threads",
          "skip",
          "path",
          "remember",
          "launcher",
          "rehearse",
          "learn",
          "debug");
  private static final int MOST_THREADS = 1024;

  public static SpeculationOptions of(OptionParser parser) throws IOException {
    parser.allowOnly(NAMES);
    boolean rehearse = parser.flag("rehearse", false);
    return new SpeculationOptions(
        parser.either("scheduling", "incremental", "once", true),
        parser.number("plans", Integer.MAX_VALUE),
        Math.min(
            parser.number("threads", Runtime.getRuntime().availableProcessors()), MOST_THREADS),
        parser.skipList(),
        parser.path("path"),
        parser.flag("remember", true) && !rehearse
            ? Optional.of(parser.path("learn").orElse(home().resolve("speculation")))
            : Optional.empty(),
        parser.path("launcher"),
        rehearse,
        parser.path("learn").isPresent(),
        parser.flag("debug", false));
  }

  /** The folder of Afina's history. */
  private static Path home() {
    Path user = variable("HOME").orElse(Path.of(System.getProperty("user.home")));
    return variable("AFINA_HOME")
        .orElse(variable("XDG_DATA_HOME").orElse(user.resolve(".local/share")).resolve("afina"));
  }

  private static Optional<Path> variable(String name) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? Optional.empty() : Optional.of(Path.of(value));
  }
}
