package dev.afina.loops.search;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the runtime has recorded of the race of one nest. Versions go by their numbers.
 *
 * @param overdue whether the run was ended because a call of this nest hung
 */
record RaceReading(
    List<SizeClass<Integer>> classes, List<Totals> versions, Snapshots snapshots, boolean overdue) {

  /** As MOST_VERSIONS in runtime.h. */
  static final int MOST_VERSIONS = 16;

  private static final int SIZE_CLASSES = 48;
  private static final int MOST_BLOCKS = 512;
  private static final int BLOCK_WORDS = 2 + MOST_VERSIONS;
  private static final int CLASS_WORDS = 8;
  private static final int CLASSES_START = 4 + 4 * MOST_VERSIONS;
  private static final int BLOCKS_START = CLASSES_START + SIZE_CLASSES * CLASS_WORDS;
  static final int WORDS = BLOCKS_START + MOST_BLOCKS * BLOCK_WORDS + RaceRules.WORDS + 1;

  static final RaceReading NONE =
      new RaceReading(
          List.of(),
          Collections.nCopies(MOST_VERSIONS, new Totals(false, 0, 0, 0)),
          Snapshots.NONE,
          false);

  /** As in runtime.h. */
  enum Snapshots {
    NONE,
    TAKEN,
    REFUSED
  }

  /**
   * All calls of one version.
   *
   * @param interrupted whether the program was inside it when it ended
   * @param signal that by which it ended a snapshot, or 0
   * @param declinedSeconds of the calls that its guard left to the original
   */
  record Totals(boolean interrupted, int signal, double seconds, double declinedSeconds) {
    Totals plus(Totals other) {
      return new Totals(
          interrupted || other.interrupted,
          Math.max(signal, other.signal),
          seconds + other.seconds,
          declinedSeconds + other.declinedSeconds);
    }

    boolean ran() {
      return interrupted || seconds > 0;
    }

    double declinedShare() {
      return seconds > 0 ? declinedSeconds / seconds : 0;
    }
  }

  /** Reads a {@code struct race} that so many {@code threads} have filled in one {@code run}. */
  static RaceReading read(LongBuffer words, int run, int threads) {
    int blockCount = (int) words.get();
    Snapshots snapshots = Snapshots.values()[(int) words.get()];
    boolean overdue = words.position(3).get() != 0;
    List<Totals> versions = new ArrayList<>();
    while (versions.size() < MOST_VERSIONS) {
      versions.add(
          new Totals(words.get() != 0, (int) words.get(), words.get() / 1e9, words.get() / 1e9));
    }
    Map<Integer, List<Map<Integer, Double>>> blocks = blocks(words, blockCount);
    List<SizeClass<Integer>> classes = new ArrayList<>();
    for (int number = 0; number < SIZE_CLASSES; number++) {
      LongBuffer sizes = words.slice(CLASSES_START + number * CLASS_WORDS, CLASS_WORDS);
      if (sizes.get(0) > 0 || blocks.containsKey(number)) {
        classes.add(
            new SizeClass<>(
                run,
                number,
                sizes.get(0) / threads,
                Math.max((double) sizes.get(1), Math.pow(2, number / 2.0)),
                sizes.get(2) / 1e9,
                sizes.get(CLASS_WORDS - 1) != 0,
                blocks.getOrDefault(number, List.of())));
      }
    }
    return new RaceReading(classes, versions, snapshots, overdue);
  }

  private static Map<Integer, List<Map<Integer, Double>>> blocks(LongBuffer words, int count) {
    Map<Integer, List<Map<Integer, Double>>> byClass = new HashMap<>();
    for (int index = 0; index < count; index++) {
      int start = BLOCKS_START + index * BLOCK_WORDS;
      Map<Integer, Double> block = new LinkedHashMap<>();
      for (int version = 0; version < MOST_VERSIONS; version++) {
        double nanos = Double.longBitsToDouble(words.get(start + 2 + version));
        if (nanos != 0) {
          block.put(version, nanos / 1e9);
        }
      }
      byClass.computeIfAbsent((int) words.get(start), _ -> new ArrayList<>()).add(block);
    }
    return byClass;
  }

  /** The reading of two processes together. */
  RaceReading plus(RaceReading other) {
    Map<List<Integer>, SizeClass<Integer>> merged = new LinkedHashMap<>();
    Stream.concat(classes.stream(), other.classes.stream())
        .forEach(
            sizes -> merged.merge(List.of(sizes.run(), sizes.number()), sizes, SizeClass::plus));
    return new RaceReading(
        List.copyOf(merged.values()),
        IntStream.range(0, MOST_VERSIONS)
            .mapToObj(number -> versions.get(number).plus(other.versions.get(number)))
            .toList(),
        Collections.max(List.of(snapshots, other.snapshots)),
        overdue || other.overdue);
  }

  double seconds() {
    return classes.stream().mapToDouble(SizeClass::seconds).sum();
  }
}
