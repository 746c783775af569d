package dev.afina.loops.search;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * How the runtime is to race one nest in one trial. Versions go by their numbers.
 *
 * @param field the versions that take part
 * @param references those of them that link this race to others, and are not halved away
 * @param first what runs until there is a leader
 * @param snapshotClasses the sizes whose first call is raced from a snapshot; if there are none,
 *     the versions take turns from call to call
 * @param mostBlocks after which the race of a size is decided
 * @param allCalls if above 0, the field is one version, which is timed on so many calls
 * @param expectedSeconds what the nest takes in a whole trial with the best version so far
 * @param leastSeconds what it must have taken before its race counts as decided, so that a warm-up
 *     does not stand for the real work
 * @param hungSeconds what no call may take
 */
record RaceRules(
    int id,
    Set<Integer> field,
    Set<Integer> references,
    int first,
    Set<Integer> snapshotClasses,
    int mostBlocks,
    long allCalls,
    double expectedSeconds,
    double leastSeconds,
    double hungSeconds) {

  static final int WORDS = 11;

  /** A version that is timed alone has lost once it has taken this many times the expected time. */
  static final double LOSING = 1.5;

  /** The rules by which a nest only runs one {@code version}, and holds up no trial. */
  static RaceRules resting(int id, int version, double hungSeconds) {
    return new RaceRules(id, Set.of(version), Set.of(), version, Set.of(), 1, 0, 0, 0, hungSeconds);
  }

  /** As a {@code struct rules} of runtime.h. */
  String encode() {
    return LongStream.of(
            id,
            bits(field),
            bits(references),
            first,
            bits(snapshotClasses),
            mostBlocks,
            allCalls,
            nanos(expectedSeconds),
            nanos(leastSeconds),
            nanos(LOSING * expectedSeconds),
            nanos(hungSeconds))
        .mapToObj(Long::toString)
        .collect(Collectors.joining(" "));
  }

  private static long bits(Set<Integer> numbers) {
    return numbers.stream().mapToLong(number -> 1L << number).sum();
  }

  private static long nanos(double seconds) {
    return (long) (1e9 * seconds);
  }

  /**
   * What holds for all races of a trial.
   *
   * @param stops whether a run ends once they are decided
   * @param halves whether the slower half of a field is dropped now and then
   * @param patienceSeconds after which a run ends even if a few small races are undecided
   */
  record Shared(
      long seed, boolean stops, boolean halves, boolean severalRuns, double patienceSeconds) {

    /** The setting that the runtime reads. */
    Map<String, String> environment(List<RaceRules> races) {
      String trial =
          "%d %d %d %d %d "
              .formatted(
                  seed, stops ? 1 : 0, halves ? 1 : 0, severalRuns ? 1 : 0, nanos(patienceSeconds));
      return Map.of(
          "AFINA_RACE",
          races.stream().map(RaceRules::encode).collect(Collectors.joining(" ", trial, "")));
    }
  }
}
