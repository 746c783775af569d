package dev.afina.source.differential;

/** What went wrong with one seed, and the source that shows it. */
record Fault(long seed, String problem, String source) {
  String headline() {
    return "seed " + seed + ": " + problem.lines().findFirst().orElse("");
  }

  String report() {
    return "seed %d: %s\n%s".formatted(seed, problem, source);
  }
}
