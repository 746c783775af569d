package dev.afina.loops.differential;

import dev.afina.loops.differential.Toolchain.Build;
import java.time.Duration;
import java.util.List;

/** How much is spent on each kernel. The property {@code brief} suits thousands of them. */
enum Effort {
  FULL(Duration.ofSeconds(3), Duration.ofSeconds(3)),
  /** A few kernels take most of the solver's time, and of the compiler's. These are given up. */
  BRIEF(Duration.ofMillis(250), Duration.ofMillis(750));

  static final Effort CHOSEN = Boolean.getBoolean("brief") ? BRIEF : FULL;

  /** In a brief campaign, one file in this many is built with optimization, and not with checks. */
  private static final int FILES_PER_VECTORIZED = 4;

  private final Duration nestLimit;
  private final Duration regionLimit;

  Effort(Duration nestLimit, Duration regionLimit) {
    this.nestLimit = nestLimit;
    this.regionLimit = regionLimit;
  }

  /** The time for one call to the solver about one nest. */
  Duration nestLimit() {
    return nestLimit;
  }

  /** The same for neighbouring nests. */
  Duration regionLimit() {
    return regionLimit;
  }

  /** The ways in which the rewritten kernels of the file with this number are built. */
  List<Build> builds(Configuration configuration, int file) {
    if (configuration == Configuration.SECOND) {
      return List.of(Build.PLAIN);
    }
    if (this == FULL) {
      return List.of(Build.CHECKED, Build.VECTORIZED);
    }
    return List.of(file % FILES_PER_VECTORIZED == 0 ? Build.VECTORIZED : Build.CHECKED);
  }
}
