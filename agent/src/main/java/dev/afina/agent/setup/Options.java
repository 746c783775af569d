package dev.afina.agent.setup;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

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

  /** A path may hold a separator, unless what follows looks like another option. */
  private static final Pattern SEPARATOR = Pattern.compile("[;,](?=\\s*(\\w+=|$))\\s*");

  /**
   * Reads {@code name=value;name=value}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Options parse(String text) throws IOException {
    Map<String, String> given = split(text);
    Mode mode = mode(given.getOrDefault("mode", "counter"));
    boolean sampling = flag(given, "sampling", mode == Mode.ML);
    if (sampling && mode == Mode.COUNTER) {
      throw new IllegalArgumentException("the agent's `sampling` goes with mode=training");
    }
    String socket = given.get("socket");
    if (mode == Mode.ML && socket == null) {
      throw new IllegalArgumentException(
          "the agent's mode=ml needs the `socket` that `afina jit serve` prints");
    }
    String skip = given.get("skip");
    return new Options(
        mode,
        mode == Mode.COUNTER ? Probe.COUNTER : sampling ? Probe.SAMPLER : Probe.TIMER,
        flag(given, "filter", mode != Mode.COUNTER),
        skip == null ? new SkipList(List.of()) : SkipList.read(Path.of(skip)),
        number(given, "min_size", sampling ? 100 : 1),
        number(given, "sample_size", 100),
        number(given, "w_sampling", 10),
        number(given, "wo_sampling", 90),
        Path.of(given.getOrDefault("path", ".")),
        socket == null ? Optional.empty() : Optional.of(Path.of(socket)),
        flag(given, "record_code", false),
        flag(given, "debug", false));
  }

  private static Map<String, String> split(String text) {
    Map<String, String> given = new HashMap<>();
    for (String option : SEPARATOR.split(text, -1)) {
      if (option.isBlank()) {
        continue;
      }
      int equals = option.indexOf('=');
      if (equals < 0 || !NAMES.contains(option.substring(0, equals))) {
        throw new IllegalArgumentException(
            "`%s` is no option of the agent; give NAME=VALUE, with one of %s"
                .formatted(option, String.join(", ", NAMES)));
      }
      given.put(option.substring(0, equals), option.substring(equals + 1));
    }
    return given;
  }

  private static Mode mode(String name) {
    for (Mode mode : Mode.values()) {
      if (mode.name().equalsIgnoreCase(name)) {
        return mode;
      }
    }
    throw badValue("mode", "counter, training or ml", name);
  }

  private static boolean flag(Map<String, String> given, String name, boolean usual) {
    String value = given.getOrDefault(name, Boolean.toString(usual));
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw badValue(name, "true or false", value);
    }
    return Boolean.parseBoolean(value);
  }

  private static int number(Map<String, String> given, String name, int usual) {
    String value = given.getOrDefault(name, Integer.toString(usual));
    if (!value.matches("[1-9]\\d{0,6}")) {
      throw badValue(name, "a number from 1 to 9999999", value);
    }
    return Integer.parseInt(value);
  }

  private static IllegalArgumentException badValue(String name, String expected, String value) {
    return new IllegalArgumentException(
        "the agent's `%s` takes %s, not `%s`".formatted(name, expected, value));
  }
}
