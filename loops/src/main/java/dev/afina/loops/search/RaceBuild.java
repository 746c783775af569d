package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.build.Source;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.frontend.Multiversion;
import dev.afina.frontend.text.Edit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One build with several versions of some nests, and which of them still await a timing. */
final class RaceBuild {
  private static final NestVersion ORIGINAL = new NestVersion.Original();

  /** One version of one nest. */
  record Entrant(HotNest nest, NestVersion version) {}

  private final LoopContext loops;
  private final Configuration configuration;
  private final List<Entrant> entrants;
  private final List<Entrant> pending;

  /** For each nest, the original and then the versions by their numbers. */
  private final Map<HotNest, List<NestVersion>> versions = new LinkedHashMap<>();

  /** The sets of entrants that are to run apart from all others, to find the cause of a failure. */
  private final Deque<List<Entrant>> suspects = new ArrayDeque<>();

  private final Set<HotNest> timedOriginals = new HashSet<>();
  private boolean built;

  /** Each nest's best version so far is built beside its {@code entrants}. */
  RaceBuild(LoopContext loops, HotNests nests, List<Entrant> entrants) {
    this.loops = loops;
    this.entrants = List.copyOf(entrants);
    pending = new ArrayList<>(entrants);
    for (Entrant entrant : entrants) {
      HotNest nest = entrant.nest();
      List<NestVersion> own = versions.computeIfAbsent(nest, _ -> new ArrayList<>());
      Stream.of(ORIGINAL, nest.fastest(), entrant.version())
          .filter(version -> !own.contains(version))
          .forEach(own::add);
    }
    Map<ProbedNest, Edit> edits = new HashMap<>();
    versions.forEach((nest, own) -> edits.put(nest.nest(), nest.nest().multiversioned(own)));
    // A large gain elsewhere makes each trial shorter.
    for (HotNest nest : nests.beside(versions.keySet())) {
      if (nest.isFarAhead(nest.winner())) {
        edits.put(nest.nest(), nest.nest().tuned(nest.winner().version().orElseThrow()));
      }
    }
    configuration = loops.edited(BuildMode.PROBED, edits);
  }

  Configuration configuration() {
    return configuration;
  }

  List<Entrant> entrants() {
    return entrants;
  }

  Map<HotNest, List<NestVersion>> versions() {
    return versions;
  }

  List<NestVersion> versionsOf(HotNest nest) {
    return requireNonNull(versions.get(nest));
  }

  /** In characters. */
  int codeSize() {
    return versions.values().stream().flatMap(List::stream).mapToInt(NestVersion::codeSize).sum();
  }

  /** Notes a build of so many {@code seconds}, and returns whether it was the first. */
  boolean noteBuilt(double seconds) {
    if (built) {
      return false;
    }
    built = true;
    for (Entrant entrant : entrants) {
      NestVersion version = entrant.version();
      entrant.nest().compiled(version, seconds * version.codeSize() / Math.max(1, codeSize()));
    }
    return true;
  }

  boolean isBuilt() {
    return built;
  }

  List<Entrant> pending() {
    return List.copyOf(pending);
  }

  /** Notes that {@code version} needs no further trial. */
  void judged(HotNest nest, NestVersion version) {
    pending.remove(new Entrant(nest, version));
  }

  /** Leaves the entrants of {@code nest} that have had no timing to a later build. */
  void postpone(HotNest nest) {
    for (Entrant entrant : pending()) {
      if (entrant.nest().equals(nest)) {
        pending.remove(entrant);
        nest.postpone(entrant.version());
      }
    }
  }

  void abandon() {
    versions.keySet().forEach(this::postpone);
    suspects.clear();
  }

  /**
   * Whether the original must make the calls of a whole trial before a version of {@code nest}
   * does. That is so once in a build, unless the samples have told its time well enough.
   */
  boolean claimsOriginal(HotNest nest) {
    boolean matters =
        loops.hasSeveralRuns()
            ? nest.calls().originalSecondsByRun().isEmpty()
            : !nest.isFarAhead(nest.fastest());
    return matters && timedOriginals.add(nest);
  }

  boolean hasSuspects() {
    return !suspects.isEmpty();
  }

  boolean isDone() {
    return pending.isEmpty() && suspects.isEmpty();
  }

  /** Has {@code group} run apart, before any other trial. */
  void suspect(List<Entrant> group) {
    suspects.addFirst(group);
  }

  RaceTrial nextTrial(RaceRules.Shared shared) {
    return suspects.isEmpty()
        ? RaceTrial.of(loops, this, pending(), false, shared)
        : RaceTrial.of(loops, this, suspects.remove(), true, shared);
  }

  /** The versions in whose lines a compiler's {@code log} has found an error. */
  List<Entrant> blamedBy(String log) {
    Set<Entrant> blamed = new LinkedHashSet<>();
    for (Source source : versions.keySet().stream().map(nest -> nest.nest().source()).toList()) {
      String name = Pattern.quote(source.path().getFileName().toString());
      Pattern.compile("(?m)(?:^|[/\\s])" + name + ":(\\d{1,9}):(?:[\\d-]+:)?(?: .*error|\\s*$)")
          .matcher(log)
          .results()
          .flatMap(error ->
              Multiversion.lastBranch(
                  source.textIn(configuration), Integer.parseInt(error.group(1)))
                  .stream())
          .forEach(branch ->
              versions.forEach((nest, own) -> {
                if (nest.nest().id() == branch.id() && branch.number() > 0) {
                  blamed.add(new Entrant(nest, own.get(branch.number())));
                }
              }));
    }
    return List.copyOf(blamed);
  }
}
