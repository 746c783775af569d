package dev.afina.loops.search;

import dev.afina.build.Flavour;
import dev.afina.build.Variant;
import dev.afina.exec.trial.Outcome;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One build and one trial, which times a candidate for each of several nests.
 *
 * @param entrants the candidates on trial. Every other nest runs its fastest version so far.
 */
record Heat(Map<HotNest, Candidate> entrants) {

  /** What a trial showed of one entrant. */
  sealed interface Finding {}

  /** It ran all the watched calls; {@code seconds} is what a whole run would take. */
  record Timed(double seconds) implements Finding {}

  /** It was stopped, already slower than the best; it would have taken at least {@code seconds}. */
  record Lost(double seconds) implements Finding {}

  /** The program crashed, hung or ended differently because of it. */
  record Broke() implements Finding {}

  /** Something else ended the trial first. */
  record Undecided() implements Finding {}

  Variant variant(HotNests nests) {
    Map<HotNest, Candidate> lineUp = new HashMap<>();
    nests.all().forEach(nest -> lineUp.put(nest, entrants.getOrDefault(nest, nest.fastest())));
    return nests.probed(Flavour.PROBED, lineUp);
  }

  /** Shares the time of this heat's build among its entrants, by the size of their code. */
  void compiledIn(double seconds) {
    int size = Math.max(1, entrants.values().stream().mapToInt(Candidate::codeSize).sum());
    entrants.forEach(
        (nest, candidate) -> nest.compiled(candidate, seconds * candidate.codeSize() / size));
  }

  /** The setting that has the probe runtime stop the trial as soon as it is decided. */
  Map<String, String> watches() {
    return Map.of(
        "AFINA_WATCH",
        entrants.keySet().stream()
            .map(nest -> nest.watch().encode(nest.bestSeconds()))
            .collect(Collectors.joining(" ")));
  }

  Finding judge(HotNest nest, Observation trial, Outcome original) {
    Reading reading = trial.of(nest.nest());
    boolean ranToItsEnd =
        !trial.stoppedEarly() && trial.outcome().endings().equals(original.endings());
    OptionalDouble seconds = nest.watch().seconds(reading, ranToItsEnd);
    if (seconds.isPresent()) {
      return new Timed(seconds.getAsDouble());
    }
    if (!trial.stoppedEarly() && reading.interrupted()) {
      return new Broke();
    }
    if (reading.seconds() > nest.watch().losingSeconds(nest.bestSeconds())) {
      return new Lost(reading.seconds() / nest.watch().part());
    }
    return entrants.size() == 1 ? new Broke() : new Undecided();
  }

  /**
   * The heats in which {@code undecided} of these entrants try again, without their worst company.
   */
  List<Heat> rematches(List<HotNest> undecided) {
    int half = undecided.size() == entrants.size() ? undecided.size() / 2 : 0;
    return Stream.of(undecided.subList(0, half), undecided.subList(half, undecided.size()))
        .filter(group -> !group.isEmpty())
        .map(this::restrictedTo)
        .toList();
  }

  private Heat restrictedTo(List<HotNest> group) {
    Map<HotNest, Candidate> kept = new LinkedHashMap<>(entrants);
    kept.keySet().retainAll(group);
    return new Heat(kept);
  }
}
