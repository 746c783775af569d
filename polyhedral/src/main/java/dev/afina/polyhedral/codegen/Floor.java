package dev.afina.polyhedral.codegen;

/** How much work a run must have for its guard to admit it to new code, in operations. */
public enum Floor {
  NONE(0, 0, 0),
  /** Below this, tests, tiles and threads cost more than they can save. */
  BREAK_EVEN(300, 4_000, 200_000),
  MIDDLE(100_000, 100_000, 600_000),
  /** Above this, they pay on any nest that gains from them at all. */
  SAFE(2_000_000, 2_000_000, 2_000_000);

  /** What new code must win back. */
  enum Overhead {
    GUARD,
    TILES,
    THREADS
  }

  private final long untiled;
  private final long tiled;
  private final long withThreads;

  Floor(long untiled, long tiled, long withThreads) {
    this.untiled = untiled;
    this.tiled = tiled;
    this.withThreads = withThreads;
  }

  long operations(Overhead overhead) {
    return switch (overhead) {
      case GUARD -> untiled;
      case TILES -> tiled;
      case THREADS -> withThreads;
    };
  }
}
