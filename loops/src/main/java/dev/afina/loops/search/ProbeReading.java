package dev.afina.loops.search;

import java.util.List;

/**
 * What a probe measured. Times are summed over threads.
 *
 * @param lanes how many threads of how many processes entered the nest, in all
 * @param firstEntry in nanoseconds from an arbitrary moment
 * @param interrupted whether the program was inside the nest when it ended
 * @param hash of all that the nest wrote; 0 in a build that only times
 * @param sums of all that it wrote, if the trial asked for them
 * @param checkpoints the totals after certain numbers of calls, if there was one lane
 */
record ProbeReading(
    long calls,
    double seconds,
    int lanes,
    long firstEntry,
    boolean interrupted,
    long hash,
    BucketSums sums,
    List<Checkpoint> checkpoints) {

  static final ProbeReading NOT_ENTERED =
      new ProbeReading(0, 0, 0, Long.MAX_VALUE, false, 0, BucketSums.NONE, List.of());

  /** The time of a nest's first {@code calls} calls. */
  record Checkpoint(long calls, double seconds) {}

  /** The reading of two processes together, which is the same in either order. */
  ProbeReading plus(ProbeReading other) {
    if (lanes == 0 || other.lanes == 0) {
      return lanes == 0 ? other : this;
    }
    return new ProbeReading(
        calls + other.calls,
        seconds + other.seconds,
        lanes + other.lanes,
        Math.min(firstEntry, other.firstEntry),
        interrupted || other.interrupted,
        hash + other.hash,
        sums.plus(other.sums),
        List.of());
  }
}
