package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Version;
import dev.afina.tuner.StrictCheck;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The winners among {@code nests}, as the user would get them. */
record Selection(LoopContext loops, HotNests nests, Map<HotNest, NestVersion> versions)
    implements LoopCandidate {
  @Override
  public Configuration applyTo(Configuration base) {
    Map<ProbedNest, Edit> edits = new HashMap<>();
    versions.forEach((hot, chosen) ->
        chosen.version().ifPresent(version -> edits.put(hot.nest(), hot.nest().tuned(version))));
    return loops.edited(BuildMode.PLAIN, edits);
  }

  @Override
  public boolean usesThreads() {
    return versions.values().stream()
        .flatMap(chosen -> chosen.version().stream())
        .anyMatch(Version::usesThreads);
  }

  @Override
  public StrictCheck strictCheck(Configuration base) {
    return new NestProbes(loops, nests.probedNests())
        .check(
            nests.probed(loops, BuildMode.STRICT, Map.of()),
            nests.probed(loops, BuildMode.STRICT, versions),
            versions.values().stream().anyMatch(NestVersion::reassociated));
  }

  /**
   * Drops the first of the versions that is wrong alone, given that together they have a {@code
   * fault}.
   */
  void dropCulprit(String fault, Profile profile) throws IOException {
    Deque<HotNest> suspects =
        new ArrayDeque<>(
            versions.keySet().stream()
                .sorted(Comparator.comparingLong(hot -> profile.run().of(hot.nest()).firstEntry()))
                .toList());
    while (true) {
      HotNest suspect = suspects.remove();
      NestVersion version = requireNonNull(versions.get(suspect));
      Optional<String> found =
          suspects.isEmpty()
              ? Optional.of(fault)
              : loops
                  .search()
                  .verifier()
                  .fault(new Selection(loops, nests, Map.of(suspect, version)));
      if (found.isPresent()) {
        loops.report(
            suspect
                .nest()
                .reason(MissedReason.CANDIDATE_WRONG, version.description(), found.get()));
        suspect.dropWrong(version);
        return;
      }
    }
  }
}
