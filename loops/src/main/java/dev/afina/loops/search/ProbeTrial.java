package dev.afina.loops.search;

import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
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
 * @param versions those on trial. Every other nest runs its fastest version so far.
 */
record ProbeTrial(LoopContext loops, HotNests nests, Map<HotNest, NestVersion> versions)
    implements LoopCandidate {

  /** What a trial showed of one version. */
  sealed interface Finding {}

  /** It ran all the watched calls; {@code seconds} is what a whole run would take. */
  record Timed(double seconds) implements Finding {}

  /** It was stopped, already slower than the best; it would have taken at least {@code seconds}. */
  record Lost(double seconds) implements Finding {}

  /** The program crashed, hung or ended differently because of it. */
  record Broke() implements Finding {}

  /** Something else ended the trial first. */
  record Undecided() implements Finding {}

  @Override
  public Configuration applyTo(Configuration base) {
    Map<HotNest, NestVersion> all = new HashMap<>();
    nests.all().forEach(nest -> all.put(nest, versions.getOrDefault(nest, nest.fastest())));
    return nests.probed(loops, BuildMode.PROBED, all).withEnvironment(watches());
  }

  /** Shares the time of this trial's build among its versions, by the size of their code. */
  void compiledIn(double seconds) {
    int size = Math.max(1, versions.values().stream().mapToInt(NestVersion::codeSize).sum());
    versions.forEach(
        (nest, candidate) -> nest.compiled(candidate, seconds * candidate.codeSize() / size));
  }

  /** The setting that has the probe runtime stop the trial as soon as it is decided. */
  private Map<String, String> watches() {
    return Map.of(
        "AFINA_WATCH",
        versions.keySet().stream()
            .map(nest -> nest.timedCalls().encode(nest.bestSeconds()))
            .collect(Collectors.joining(" ")));
  }

  Finding judge(HotNest nest, ProbedRun trial, Outcome original) {
    ProbeReading reading = trial.of(nest.nest());
    boolean ranToItsEnd =
        !trial.stoppedEarly() && trial.outcome().endings().equals(original.endings());
    OptionalDouble seconds = nest.timedCalls().seconds(reading, ranToItsEnd);
    if (seconds.isPresent()) {
      return new Timed(seconds.getAsDouble());
    }
    if (!trial.stoppedEarly() && reading.interrupted()) {
      return new Broke();
    }
    if (reading.seconds() > nest.timedCalls().losingSeconds(nest.bestSeconds())) {
      return new Lost(reading.seconds() / nest.timedCalls().part());
    }
    return versions.size() == 1 ? new Broke() : new Undecided();
  }

  /**
   * The trials in which the {@code undecided} versions run again. If all were undecided, they are
   * halved to find the cause.
   */
  List<ProbeTrial> retries(List<HotNest> undecided) {
    int half = undecided.size() == versions.size() ? undecided.size() / 2 : 0;
    return Stream.of(undecided.subList(0, half), undecided.subList(half, undecided.size()))
        .filter(group -> !group.isEmpty())
        .map(this::restrictedTo)
        .toList();
  }

  private ProbeTrial restrictedTo(List<HotNest> group) {
    Map<HotNest, NestVersion> kept = new LinkedHashMap<>(versions);
    kept.keySet().retainAll(group);
    return new ProbeTrial(loops, nests, kept);
  }
}
