package dev.afina.source.differential;

import java.util.List;

/**
 * A kernel's source before and after Afina.
 *
 * @param picks one for each nest that changed
 */
record Specimen(Kernel kernel, String before, String after, List<VersionPicker.Pick> picks) {
  boolean changed() {
    return !picks.isEmpty();
  }

  /** Whether the description of some change has {@code word} in it. */
  boolean mentions(String word) {
    return picks.stream()
        .flatMap(pick -> pick.version().changes().stream())
        .anyMatch(change -> change.contains(word));
  }

  boolean usesThreads() {
    return picks.stream().anyMatch(pick -> pick.version().usesThreads());
  }

  Fault fault(String problem) {
    List<String> choices = picks.stream().map(VersionPicker.Pick::choice).toList();
    return new Fault(
        kernel.seed(), problem, "--- before\n%s--- after %s\n%s".formatted(before, choices, after));
  }
}
