package dev.afina.agent.setup;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The agent's options, as in table 3 of Mignon (2017).
 *
 * @param filter whether methods that match a composite nano-pattern are left alone
 * @param leastBytes of a method without a loop that gets a probe
 * @param sampleSize how many times of single calls are kept for each method
 */
public record Options(
    Mode mode,
    Probe probe,
    boolean filter,
    SkipList skip,
    int leastBytes,
    int sampleSize,
    int onMilliseconds,
    int offMilliseconds,
    Path path,
    Optional<Path> socket,
    boolean recordsCode,
    boolean debug) {

  private static final List<String> NAMES =
      List.of(
          "mode",
          "sampling",
          "sample_size",
          "w_sampling",
          "wo_sampling",
          "filter",
          "min_size",
          "skip",
          "path",
          "socket",
          "record_code",
          "debug");

  /**
   * Reads those of the modes that count or time calls.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Options of(Given given) throws IOException {
    Mode mode = given.mode();
    given.allowOnly(NAMES);
    boolean sampling = given.flag("sampling", mode == Mode.ML);
    if (sampling && mode == Mode.COUNTER) {
      throw new IllegalArgumentException("the agent's `sampling` goes with mode=training");
    }
    Optional<Path> socket = given.path("socket");
    if (mode == Mode.ML && socket.isEmpty()) {
      throw new IllegalArgumentException(
          "the agent's mode=ml needs the `socket` that `afina jit serve` prints");
    }
    return new Options(
        mode,
        mode == Mode.COUNTER ? Probe.COUNTER : sampling ? Probe.SAMPLER : Probe.TIMER,
        given.flag("filter", mode != Mode.COUNTER),
        given.skipList(),
        given.number("min_size", sampling ? 100 : 1),
        given.number("sample_size", 100),
        given.number("w_sampling", 10),
        given.number("wo_sampling", 90),
        given.path("path").orElse(Path.of(".")),
        socket,
        given.flag("record_code", false),
        given.flag("debug", false));
  }
}
