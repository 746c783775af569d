package dev.afina.loops.differential;

/** What went wrong with one kernel, and the source that shows it. */
record Fault(Kernel kernel, String problem, String source) {
  String headline() {
    return "seed %d in %s %s: %s"
        .formatted(
            kernel.seed(),
            kernel.style().dialect(),
            kernel.variants().variations(),
            problem.lines().findFirst().orElse(""));
  }

  String report() {
    return "seed %d: %s\n%s".formatted(kernel.seed(), problem, source);
  }
}
