package dev.afina.loops.search;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The file that probes.c keeps for one process.
 *
 * @param run which of the trial's runs started the process, counted from 0
 * @param start when the process began, in nanoseconds
 * @param lastSeen when it was last in a nest
 * @param stopped whether the runtime ended the process because the trial was decided
 * @param readings by the id of the nest, for those that were entered
 */
record ProbeRecord(
    int run, long start, long lastSeen, boolean stopped, Map<Integer, ProbeReading> readings) {
  private static final int FORMAT = 3;
  private static final int HEADER_WORDS = 7;
  private static final int NEST_WORDS = 8;
  private static final int BUCKETS = 4093;
  private static final int SUMS_WORDS = 1 + 2 * BUCKETS;
  private static final double NANOS_PER_SECOND = 1e9;

  /** The setting that has probes.c make room for the readings of {@code nests}. */
  static Map<String, String> roomFor(Collection<ProbedNest> nests) {
    return Map.of(
        "AFINA_NESTS",
        Integer.toString(1 + nests.stream().mapToInt(ProbedNest::id).max().orElse(-1)));
  }

  /** Empty if the process was killed before it had begun its record. */
  static Optional<ProbeRecord> read(Path file, int run) throws IOException {
    LongBuffer words =
        ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder()).asLongBuffer();
    if (words.remaining() < HEADER_WORDS || words.get() != FORMAT) {
      return Optional.empty();
    }
    int nestCount = (int) words.get();
    int sumsCount = (int) words.get();
    int raceCount = (int) words.get();
    int sumsStart = HEADER_WORDS + nestCount * NEST_WORDS;
    int racesStart = sumsStart + sumsCount * SUMS_WORDS;
    if (words.limit() != racesStart + raceCount * RaceReading.WORDS) {
      return Optional.empty();
    }
    LongBuffer sums = words.slice(sumsStart, sumsCount * SUMS_WORDS);
    LongBuffer races = words.slice(racesStart, raceCount * RaceReading.WORDS);
    long start = words.get();
    long lastSeen = words.get();
    boolean stopped = words.get() != 0;
    Map<Integer, ProbeReading> readings = new HashMap<>();
    for (int id = 0; id < nestCount; id++) {
      ProbeReading reading =
          reading(words.slice(HEADER_WORDS + id * NEST_WORDS, NEST_WORDS), sums, races, run);
      if (reading.lanes() > 0) {
        readings.put(id, reading);
      }
    }
    return Optional.of(new ProbeRecord(run, start, lastSeen, stopped, readings));
  }

  private static ProbeReading reading(
      LongBuffer words, LongBuffer allSums, LongBuffer allRaces, int run) {
    long calls = words.get();
    double seconds = words.get() / NANOS_PER_SECOND;
    int threads = (int) words.get();
    long firstEntry = words.get();
    long hash = words.get();
    BucketSums sums = new BucketSums(words.get(), buckets(allSums, (int) words.get()));
    int number = (int) words.get();
    RaceReading race =
        number == 0 || threads == 0
            ? RaceReading.NONE
            : RaceReading.read(
                allRaces.slice((number - 1) * RaceReading.WORDS, RaceReading.WORDS), run, threads);
    return new ProbeReading(calls, seconds, threads, firstEntry, hash, sums, race);
  }

  private static List<BucketSums.Bucket> buckets(LongBuffer allSums, int number) {
    if (number == 0) {
      return List.of();
    }
    LongBuffer words = allSums.slice((number - 1) * SUMS_WORDS + 1, 2 * BUCKETS);
    List<BucketSums.Bucket> buckets = new ArrayList<>();
    while (words.hasRemaining()) {
      buckets.add(
          new BucketSums.Bucket(
              Double.longBitsToDouble(words.get()), Double.longBitsToDouble(words.get())));
    }
    return buckets;
  }
}
