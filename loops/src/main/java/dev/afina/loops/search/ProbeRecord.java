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
  private static final int FORMAT = 2;
  private static final int CHECKPOINTS = 96;
  private static final int HEADER_WORDS = 6;
  private static final int NEST_WORDS = 9 + 2 * CHECKPOINTS;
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
    int sumsStart = HEADER_WORDS + nestCount * NEST_WORDS;
    if (words.limit() != sumsStart + sumsCount * SUMS_WORDS) {
      return Optional.empty();
    }
    LongBuffer sums = words.slice(sumsStart, sumsCount * SUMS_WORDS);
    long start = words.get();
    long lastSeen = words.get();
    boolean stopped = words.get() != 0;
    Map<Integer, ProbeReading> readings = new HashMap<>();
    for (int id = 0; id < nestCount; id++) {
      ProbeReading reading =
          reading(words.slice(HEADER_WORDS + id * NEST_WORDS, NEST_WORDS), sums, lastSeen);
      if (reading.lanes() > 0) {
        readings.put(id, reading);
      }
    }
    return Optional.of(new ProbeRecord(run, start, lastSeen, stopped, readings));
  }

  private static ProbeReading reading(LongBuffer words, LongBuffer allSums, long lastSeen) {
    long calls = words.get();
    long nanos = words.get();
    int threads = (int) words.get();
    long firstEntry = words.get();
    boolean inside = words.get() != 0;
    long entered = words.get();
    long hash = words.get();
    BucketSums sums = new BucketSums(words.get(), buckets(allSums, (int) words.get()));
    List<ProbeReading.Checkpoint> checkpoints = new ArrayList<>();
    while (threads == 1 && words.hasRemaining()) {
      ProbeReading.Checkpoint checkpoint =
          new ProbeReading.Checkpoint(words.get(), words.get() / NANOS_PER_SECOND);
      if (checkpoint.seconds() > 0) {
        checkpoints.add(checkpoint);
      }
    }
    long unfinished = inside ? Math.max(0, lastSeen - entered) : 0;
    return new ProbeReading(
        calls,
        (nanos + unfinished) / NANOS_PER_SECOND,
        threads,
        firstEntry,
        inside,
        hash,
        sums,
        checkpoints);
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
