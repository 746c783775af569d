package dev.afina.tuner.publish;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The lines of the summary that say how to put a winner to use, and their commands. */
final class Instructions {
  private final List<String> lines = new ArrayList<>();
  private final List<String> next = new ArrayList<>();

  void add(String line) {
    lines.add(line);
  }

  /** A build that works {@code inPlace} needs the sources to be applied first. */
  void build(String apply, String build, boolean inPlace, Path patch) {
    lines.add("Build: " + (inPlace ? apply + " && " : "") + build);
    lines.add("Next: read " + patch + ", then `" + apply + "`.");
    next.addAll(inPlace ? List.of(apply, build) : List.of(build, apply));
  }

  void run(String command) {
    lines.add("Run: " + command);
    next.add(command);
  }

  void install(String command) {
    lines.add(
        "It works only in the original's place, so the copy in the out folder is not executable.");
    lines.add("Install: " + command);
    next.add(command);
  }

  List<String> lines() {
    return List.copyOf(lines);
  }

  List<String> next() {
    return List.copyOf(next);
  }
}
