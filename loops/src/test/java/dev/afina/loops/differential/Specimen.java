package dev.afina.loops.differential;

import java.util.List;

/**
 * A kernel's source before and after Afina.
 *
 * @param watched the source after, with the calls that {@link Fallbacks} adds
 */
record Specimen(Kernel kernel, String after, String watched, List<Change> changes) {
  /**
   * One change to one nest.
   *
   * @param choice what the test asked for
   * @param description what Afina says that it did
   */
  record Change(String choice, String description, boolean usesThreads) {}

  Dialect dialect() {
    return kernel.style().dialect();
  }

  Listing original() {
    return dialect().print(kernel);
  }

  /** In the second configuration, a call could come between a directive and its loop. */
  Listing rewritten(Configuration configuration) {
    return original().withText(configuration.choose(watched, after));
  }

  boolean changed() {
    return !changes.isEmpty();
  }

  /** Whether the description of some change has {@code word} in it. */
  boolean mentions(String word) {
    return changes.stream().anyMatch(change -> change.description().contains(word));
  }

  boolean usesThreads() {
    return changes.stream().anyMatch(Change::usesThreads);
  }

  Fault fault(Configuration configuration, String problem) {
    List<String> choices = changes.stream().map(Change::choice).toList();
    return new Fault(
        kernel,
        configuration + " build: " + problem,
        "--- before\n%s--- after %s\n%s".formatted(original().report(), choices, after));
  }
}
