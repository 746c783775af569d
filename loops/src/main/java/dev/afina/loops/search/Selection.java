package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.build.Source;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.frontend.Language;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Version;
import dev.afina.loops.UnfusedArithmetic;
import dev.afina.tuner.Candidate;
import dev.afina.tuner.StrictCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Winners, as the user would get them.
 *
 * @param nests those whose results the check hashes: the winners, or more
 * @param unfused whether their files forbid the compiler to fuse multiplications and additions
 */
record Selection(
    LoopContext loops, List<HotNest> nests, Map<HotNest, NestVersion> versions, boolean unfused)
    implements LoopCandidate {
  /** Fortran has no such directive. */
  boolean canBeUnfused() {
    return versions.keySet().stream()
        .anyMatch(hot -> hot.nest().source().language() != Language.FORTRAN);
  }

  @Override
  public Configuration applyTo(Configuration base) {
    Map<ProbedNest, Edit> edits = new HashMap<>();
    versions.forEach((hot, chosen) ->
        chosen.version().ifPresent(version -> edits.put(hot.nest(), hot.nest().tuned(version))));
    Configuration tuned = loops.edited(BuildMode.PLAIN, edits);
    Map<Path, String> texts = new HashMap<>();
    for (Source source : edits.keySet().stream().map(ProbedNest::source).toList()) {
      if (unfused) {
        texts.put(source.path(), UnfusedArithmetic.in(source, source.textIn(tuned)));
      }
    }
    return tuned.withSources(texts);
  }

  @Override
  public Optional<Candidate> forPatch() {
    if (versions.values().stream().noneMatch(NestVersion::needsWholeProgram)) {
      return Optional.of(this);
    }
    Map<HotNest, NestVersion> others = new LinkedHashMap<>();
    versions.forEach((hot, chosen) -> others.put(hot, hot.forPatch(chosen)));
    others.values().removeIf(NestVersion.Original.class::isInstance);
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of(new Selection(loops, nests, others, unfused));
  }

  @Override
  public String description() {
    return versions.values().stream()
        .map(NestVersion::description)
        .collect(Collectors.joining("; "));
  }

  @Override
  public boolean usesThreads() {
    return versions.values().stream().anyMatch(NestVersion::usesThreads);
  }

  @Override
  public StrictCheck strictCheck(Configuration base) {
    return new NestProbes(loops, probed().map(HotNest::nest).toList())
        .check(
            hashing(Map.of()),
            hashing(versions),
            versions.values().stream().anyMatch(NestVersion::reassociated));
  }

  private Stream<HotNest> probed() {
    return nests.stream().filter(HotNest::canBeProbed);
  }

  /** The strict build with a probe on each nest, and {@code chosen} in place of some. */
  private Configuration hashing(Map<HotNest, NestVersion> chosen) {
    Map<ProbedNest, Edit> edits = new HashMap<>();
    for (HotNest hot : probed().toList()) {
      Optional<Version> version = chosen.getOrDefault(hot, new NestVersion.Original()).version();
      edits.put(hot.nest(), hot.nest().probed(version, hot.footprint()));
    }
    return loops.edited(BuildMode.STRICT, edits);
  }

  /**
   * Drops the first of the versions that is wrong alone, given that together they have a {@code
   * fault}.
   */
  void dropCulprit(String fault) throws IOException {
    Deque<HotNest> suspects =
        new ArrayDeque<>(
            versions.keySet().stream()
                .sorted(Comparator.comparingLong(hot -> hot.calls().firstEntry()))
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
        suspect.dropWrong(version, found.get());
        return;
      }
    }
  }
}
