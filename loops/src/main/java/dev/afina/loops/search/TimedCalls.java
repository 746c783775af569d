package dev.afina.loops.search;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Which calls of a nest a trial times. They are the same calls for every candidate, since calls may
 * differ in size.
 *
 * @param checkpoint the one at which the timing is done; empty if it takes the whole run
 * @param part of the nest's time in the original, that those calls take
 */
record TimedCalls(ProbedNest nest, OptionalInt checkpoint, double part) {
  /** A trial covers about this much of the original's run, which is enough to tell rivals apart. */
  private static final double ENOUGH_SECONDS = 0.8;

  private static final double LEAST_PART = 0.15;
  private static final double MOST_PART = 0.7;

  /** The first calls cannot stand for the rest if their mean times differ by more than this. */
  private static final double ALIKE = 8;

  /** A candidate has lost once it has taken this many times as long as the best. */
  private static final double LOSING = 1.2;

  private static final double JITTER_SECONDS = 0.005;

  /** A loser may hold up the other nests' timings for about as long as a new build would. */
  private static final double PATIENCE_SECONDS = 1;

  static TimedCalls of(ProbedNest nest, Profile profile) {
    ProbeReading whole = profile.run().of(nest);
    double wanted = Math.clamp(ENOUGH_SECONDS / profile.seconds(), LEAST_PART, MOST_PART);
    // One process cannot know when the others have had enough, nor stand for another run.
    boolean alone =
        profile.run().records().size() == 1 && profile.run().outcome().endings().size() == 1;
    List<ProbeReading.Checkpoint> checkpoints = alone ? whole.checkpoints() : List.of();
    for (int index = 0; index < checkpoints.size(); index++) {
      ProbeReading.Checkpoint first = checkpoints.get(index);
      double part = first.seconds() / whole.seconds();
      double shareOfCalls = (double) first.calls() / whole.calls();
      if (part >= wanted && part / shareOfCalls < ALIKE && shareOfCalls / part < ALIKE) {
        return new TimedCalls(nest, OptionalInt.of(index), part);
      }
    }
    return new TimedCalls(nest, OptionalInt.empty(), 1);
  }

  /** This watch as probes.c reads it, when the best version takes {@code bestSeconds} in all. */
  String encode(double bestSeconds) {
    double abandon = 2 * bestSeconds + PATIENCE_SECONDS;
    return "%d %d %d %d"
        .formatted(
            nest.id(),
            checkpoint.orElse(-1),
            (long) (losingSeconds(bestSeconds) * 1e9),
            (long) (abandon * 1e9));
  }

  /** About how long a trial takes. It must wait for all that comes before the nest's first call. */
  double trialSeconds(Profile profile) {
    long start = profile.run().records().stream().mapToLong(ProbeRecord::start).min().orElse(0);
    double setUp =
        Math.clamp((profile.run().of(nest).firstEntry() - start) / 1e9, 0, profile.seconds());
    return setUp + part * (profile.seconds() - setUp);
  }

  double losingSeconds(double bestSeconds) {
    return LOSING * part * bestSeconds + JITTER_SECONDS;
  }

  /** The nest's time in a whole run, if {@code reading} covers the watched calls. */
  OptionalDouble seconds(ProbeReading reading, boolean ranToItsEnd) {
    if (checkpoint.isEmpty()) {
      return ranToItsEnd && reading.calls() > 0
          ? OptionalDouble.of(reading.seconds())
          : OptionalDouble.empty();
    }
    return checkpoint.getAsInt() < reading.checkpoints().size()
        ? OptionalDouble.of(reading.checkpoints().get(checkpoint.getAsInt()).seconds() / part)
        : OptionalDouble.empty();
  }
}
