package dev.afina.polyhedral.codegen;

/** How much work a run must have for its guard to admit it to new code, in operations. */
public enum Floor {
  NONE(0, 0),
  /** Below this, tests, tiles and threads cost more than they can save. */
  BREAK_EVEN(4_000, 200_000),
  MIDDLE(100_000, 600_000),
  /** Above this, they pay on any nest that gains from them at all. */
  SAFE(2_000_000, 2_000_000);

  private final long alone;
  private final long withThreads;

  Floor(long alone, long withThreads) {
    this.alone = alone;
    this.withThreads = withThreads;
  }

  public long operations(boolean threads) {
    return threads ? withThreads : alone;
  }
}
