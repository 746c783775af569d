package dev.afina.agent.setup;

import dev.afina.agent.setup.OptionParser.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The agent's options, as in table 3 of Mignon (2017).
 *
 * @param filter whether methods that match a composite nano-pattern are left alone
 * @param leastBytes the size below which a method without a loop gets no probe
 * @param sampleSize how many times of single calls are kept for each method
 */
public record ProbeOptions(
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
   * Reads the options of the modes that count or time calls.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static ProbeOptions of(OptionParser parser) throws IOException {
    Mode mode = parser.mode();
    parser.allowOnly(NAMES);
    boolean sampling = parser.flag("sampling", mode == Mode.ML);
    if (sampling && mode == Mode.COUNTER) {
      throw new IllegalArgumentException("the agent's `sampling` goes with mode=training");
    }
    Optional<Path> socket = parser.path("socket");
    if (mode == Mode.ML && socket.isEmpty()) {
      throw new IllegalArgumentException(
          "the agent's mode=ml needs the `socket` that `afina jit serve` prints");
    }
    return new ProbeOptions(
        mode,
        mode == Mode.COUNTER ? Probe.COUNTER : sampling ? Probe.SAMPLER : Probe.TIMER,
        parser.flag("filter", mode != Mode.COUNTER),
        parser.skipList(),
        parser.number("min_size", sampling ? 100 : 1),
        parser.number("sample_size", 100),
        parser.number("w_sampling", 10),
        parser.number("wo_sampling", 90),
        parser.path("path").orElse(Path.of(".")),
        socket,
        parser.flag("record_code", false),
        parser.flag("debug", false));
  }

  /** What is put into a method. */
  public enum Probe {
    COUNTER,
    /** Times every call. */
    TIMER,
    /** Times a few calls while the sampler is on. */
    SAMPLER
  }
}
