package dev.afina.agent.setup;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses the agent's options. Each error is an {@code IllegalArgumentException} for the user. */
public final class OptionParser {
  /** A path may hold a separator, unless what follows looks like another option. */
  private static final Pattern SEPARATOR = Pattern.compile("[;,](?=\\s*(\\w+=|$))\\s*");

  private final Map<String, String> values = new LinkedHashMap<>();
  private final List<String> options = new ArrayList<>();

  /** Reads {@code name=value;name=value}. */
  public OptionParser(String text) {
    for (String option : SEPARATOR.split(text, -1)) {
      if (!option.isBlank()) {
        options.add(option);
        values.put(nameOf(option), option.substring(option.indexOf('=') + 1));
      }
    }
  }

  private static String nameOf(String option) {
    return option.substring(0, Math.max(0, option.indexOf('=')));
  }

  void allowOnly(List<String> names) {
    for (String option : options) {
      if (!names.contains(nameOf(option))) {
        throw new IllegalArgumentException(
            "`%s` is no option of the agent; give NAME=VALUE, with one of %s"
                .formatted(option, String.join(", ", names)));
      }
    }
  }

  public Mode mode() {
    String name = values.getOrDefault("mode", "counter");
    for (Mode mode : Mode.values()) {
      if (mode.name().equalsIgnoreCase(name)) {
        return mode;
      }
    }
    throw badValue("mode", "counter, training, ml or speculate", name);
  }

  Optional<Path> path(String name) {
    String value = values.get(name);
    return value == null ? Optional.empty() : Optional.of(Path.of(value));
  }

  SkipList skipList() throws IOException {
    Optional<Path> file = path("skip");
    return file.isEmpty() ? new SkipList(List.of()) : SkipList.read(file.get());
  }

  boolean flag(String name, boolean usual) {
    return either(name, "true", "false", usual);
  }

  /** Whether the option is {@code one}, and not the {@code other}. */
  boolean either(String name, String one, String other, boolean usual) {
    String value = values.getOrDefault(name, usual ? one : other);
    if (!value.equalsIgnoreCase(one) && !value.equalsIgnoreCase(other)) {
      throw badValue(name, one + " or " + other, value);
    }
    return value.equalsIgnoreCase(one);
  }

  int number(String name, int usual) {
    String value = values.get(name);
    if (value != null && !value.matches("[1-9]\\d{0,6}")) {
      throw badValue(name, "a number from 1 to 9999999", value);
    }
    return value == null ? usual : Integer.parseInt(value);
  }

  private static IllegalArgumentException badValue(String name, String expected, String value) {
    return new IllegalArgumentException(
        "the agent's `%s` takes %s, not `%s`".formatted(name, expected, value));
  }

  /** What the agent does. */
  public enum Mode {
    /** Counts calls. */
    COUNTER,
    /** Times calls. */
    TRAINING,
    /** Asks a server how the hot methods are to be compiled. */
    ML,
    /** Runs hot loops in new versions. */
    SPECULATE
  }
}
