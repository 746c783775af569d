package dev.afina.loops.search;

/**
 * What a probe measured. Times are summed over threads.
 *
 * @param lanes how many threads of how many processes entered the nest, in all
 * @param firstEntry in nanoseconds from an arbitrary moment
 * @param hash of all that the nest wrote; 0 in a build that only times
 * @param sums of all that it wrote, if the trial asked for them
 */
record ProbeReading(
    long calls,
    double seconds,
    int lanes,
    long firstEntry,
    long hash,
    BucketSums sums,
    RaceReading race) {

  static final ProbeReading NOT_ENTERED =
      new ProbeReading(0, 0, 0, Long.MAX_VALUE, 0, BucketSums.NONE, RaceReading.NONE);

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
        hash + other.hash,
        sums.plus(other.sums),
        race.plus(other.race));
  }
}
