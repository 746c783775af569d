package dev.afina.schedule.refactor;

import dev.afina.nest.Replacement;

/** A change to a loop that the user picks, and Afina proves. */
public sealed interface Refactoring
    permits UnrollAndJam, Unroll, UnrollFully, Interchange, Fuse, Fission, Tile, Reverse, Skew,
        Hoist, Unswitch, ScalarReplace, Parallelize {

  /** As on the command line. */
  String name();

  /** As in an editor's menu. */
  String title();

  /** Whether its subject is a loop together with the one that follows it. */
  default boolean takesNextLoop() {
    return false;
  }

  /**
   * The code to put in place of {@code subject}. Call it through {@link Subject#apply}, which
   * bounds its time.
   *
   * @throws dev.afina.nest.Refusal if it would change a result, or does not fit this loop
   */
  Replacement applyTo(Subject subject);
}
