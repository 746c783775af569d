package dev.afina.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The option of the commands that compare the runs of a command. */
final class IgnoreOption {
  @Option(
      names = "--ignore",
      paramLabel = "REGEX",
      description = "Do not compare the lines of a command's output in which this is found.")
  private List<Pattern> patterns = new ArrayList<>();

  boolean isGiven() {
    return !patterns.isEmpty();
  }

  List<String> patterns() {
    return patterns.stream().map(Pattern::pattern).toList();
  }
}
