package dev.afina.loops.search;

import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.tuner.StrictCheck;
import dev.afina.tuner.compare.Tolerance;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Compares what each of some nests wrote, since a program may print little. That goes by a hash, or
 * for reassociated versions by {@link BucketSums} within a tolerance.
 */
record NestProbes(LoopContext loops, List<ProbedNest> nests) implements StrictCheck.Probes {
  /** Both configurations have a probe around each of the nests. */
  StrictCheck check(Configuration original, Configuration candidate, boolean reassociated) {
    boolean mayReassociate = loops.options().reassociate();
    Map<String, String> sums = mayReassociate ? BucketSums.wantedFor(nests) : Map.of();
    return new StrictCheck(
        original.withEnvironment(sums),
        candidate.withEnvironment(sums),
        mayReassociate && reassociated ? BucketSums.toleranceOf(nests) : Tolerance.EXACT,
        this);
  }

  @Override
  public Optional<String> difference(Outcome expected, Outcome actual, Tolerance tolerance)
      throws IOException {
    ProbedRun original = ProbedRun.of(expected);
    ProbedRun run = ProbedRun.of(actual);
    return nests.stream()
        .filter(nest -> !agree(original.of(nest), run.of(nest), tolerance))
        .min(Comparator.comparingLong(nest -> original.of(nest).firstEntry()))
        .map(nest ->
            "the nest at "
                + loops.fileOf(nest.site().origin())
                + ":"
                + nest.site().origin().line()
                + (tolerance.isExact()
                    ? " wrote other bits"
                    : " wrote other values, beyond the tolerance of " + tolerance.phrase()));
  }

  private static boolean agree(ProbeReading expected, ProbeReading actual, Tolerance tolerance) {
    return expected.hash() == actual.hash()
        || (!tolerance.isExact() && expected.sums().accept(actual.sums(), tolerance));
  }

  @Override
  public Optional<String> coverage(Outcome original) throws IOException {
    ProbedRun run = ProbedRun.of(original);
    return Optional.of("all that the changed nests wrote")
        .filter(_ -> nests.stream().anyMatch(nest -> run.of(nest).hash() != 0));
  }
}
