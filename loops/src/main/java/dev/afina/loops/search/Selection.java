package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.build.Source;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.frontend.Language;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Version;
import dev.afina.tuner.StrictCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The winners among {@code nests}, as the user would get them.
 *
 * @param unfused whether their files forbid the compiler to fuse multiplications and additions
 */
record Selection(
    LoopContext loops, HotNests nests, Map<HotNest, NestVersion> versions, boolean unfused)
    implements LoopCandidate {
  /** Before release 12, this pragma also dropped flags of the command line. */
  private static final String UNFUSED =
      """
      #if __GNUC__ >= 12 && !defined __clang__ /* afina: the tuned loops must round as the original's did */
      #pragma GCC optimize("fp-contract=off")
      #endif
      """;

  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** Fortran has no such directive. */
  boolean canBeUnfused() {
    return versions.keySet().stream().anyMatch(hot -> hot.nest().source().language() == Language.C);
  }

  @Override
  public Configuration applyTo(Configuration base) {
    Map<ProbedNest, Edit> edits = new HashMap<>();
    versions.forEach((hot, chosen) ->
        chosen.version().ifPresent(version -> edits.put(hot.nest(), hot.nest().tuned(version))));
    Configuration tuned = loops.edited(BuildMode.PLAIN, edits);
    Map<Path, String> texts = new HashMap<>();
    for (Source source : edits.keySet().stream().map(ProbedNest::source).toList()) {
      String text = source.textIn(tuned);
      if (unfused
          && source.language() == Language.C
          && !text.contains(UNFUSED.lines().findFirst().orElseThrow())) {
        int start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
        texts.put(
            source.path(),
            text.substring(0, start)
                + UNFUSED.replace("\n", source.file().lineEnd())
                + text.substring(start));
      }
    }
    return tuned.withSources(texts);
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
                  .fault(new Selection(loops, nests, Map.of(suspect, version), unfused));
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
