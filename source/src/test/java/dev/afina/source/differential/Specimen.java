package dev.afina.source.differential;

import java.util.List;

/** A kernel's source before and after Afina. */
record Specimen(Kernel kernel, String before, String after, List<Change> changes) {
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

  Fault fault(String problem) {
    List<String> choices = changes.stream().map(Change::choice).toList();
    return new Fault(
        kernel.seed(), problem, "--- before\n%s--- after %s\n%s".formatted(before, choices, after));
  }
}
