package dev.afina.loops.search;

import dev.afina.tuner.Candidate;
import java.util.Map;
import java.util.stream.Collectors;

/** Versions of some of the hot nests, as one program. */
sealed interface LoopCandidate extends Candidate permits ProbeTrial, Selection {
  Map<HotNest, NestVersion> versions();

  @Override
  default String description() {
    return versions().values().stream()
        .map(NestVersion::description)
        .collect(Collectors.joining("; "));
  }
}
