package dev.afina.loops.search;

import java.util.ArrayDeque;
import dev.afina.exec.trial.BuildMode;
import java.util.Comparator;
import dev.afina.exec.trial.Configuration;
import java.util.Deque;
import dev.afina.frontend.text.Edit;
import java.util.HashMap;
import java.io.IOException;
import java.util.Map;
import dev.afina.ir.MissedReason;
import java.util.Optional;
import dev.afina.tuner.StrictCheck;
import dev.afina.ir.Version;
import static java.util.Objects.requireNonNull;

/** The winners among {@code nests}, as the user would get them. */
record Selection(LoopContext loops, HotNests nests, Map<HotNest, NestVersion> versions) implements LoopCandidate {
  @Override
  public Configuration applyTo(Configuration base) {
    Map<ProbedNest, Edit> edits = new HashMap<>();
    versions.forEach((hot, chosen) -> chosen.version().ifPresent(version -> edits.put(hot.nest(), hot.nest().tuned(version))));
    return loops.edited(BuildMode.PLAIN, edits);
  }

  @Override
  public boolean usesThreads() {
    return versions.values().stream().flatMap(chosen -> chosen.version().stream()).anyMatch(Version::usesThreads);
  }

  @Override
  public StrictCheck strictCheck(Configuration base) {
    return new NestProbes(loops, nests.probedNests()).check(nests.probed(loops, BuildMode.STRICT, Map.of()), nests.probed(loops, BuildMode.STRICT, versions), versions.values().stream().anyMatch(NestVersion::reassociated));
  }

  /** Drops the first of the versions that is wrong alone, given that together they have a {@code fault}. */
  void dropCulprit(String fault, Profile profile) throws IOException {
    Deque<HotNest> suspects = new ArrayDeque<>(versions.keySet().stream().sorted(Comparator.comparingLong(hot -> profile.run().of(hot.nest()).firstEntry())).toList());
    while (true) {
      HotNest suspect = suspects.remove();
      NestVersion version = requireNonNull(versions.get(suspect));
      Optional<String> found = suspects.isEmpty() ? Optional.of(fault) : loops.search().verifier().fault(new Selection(loops, nests, Map.of(suspect, version)));
      if (found.isPresent()) {
        loops.report(suspect.nest().reason(MissedReason.CANDIDATE_WRONG, version.description(), found.get()));
        suspect.dropWrong(version);
        return;
      }
    }
  }
}
