package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.exec.profile.Profile;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.loops.liveness.Region;
import dev.afina.polyhedral.LaneOptimizer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleFunction;

/**
 * Finds the hot stretches of statements that are more than a nest, since they hold calls, local
 * arrays or scalar statements between their loops, and that share a parallel axis.
 */
final class RegionFinder {
  private static final double LEAST_SHARE = 0.02;

  /** The test of an option may get this much, though its branch never runs. */
  private static final double STRAY_SHARE = 0.005;

  private final Profile profile;
  private final List<Source> sources;
  private final DoubleFunction<BooleanSupplier> allowance;
  private final Map<HotLoop, Region> found = new LinkedHashMap<>();

  /** Of the loops that are nests by themselves. */
  private final Set<Origin> nests = new HashSet<>();

  /** {@code allowance} starts the time for a stretch with that share of the run. */
  RegionFinder(Profile profile, List<Source> sources, DoubleFunction<BooleanSupplier> allowance) {
    this.sources = sources;
    this.profile = profile;
    this.allowance = allowance;
  }

  /** Those found so far. No two have a line in common. */
  Map<HotLoop, Region> found() {
    return found;
  }

  /** Takes a region that is known to be one. */
  void add(Source source, Region region) {
    HotLoop loop = new HotLoop(source, region.site(), shareOf(source, region.members()));
    if (loop.share() > 0 && found.keySet().stream().noneMatch(loop::meets)) {
      found.put(loop, region);
    }
  }

  void search(Source source, List<Site> sites, List<StatementRun> runs, List<HotLoop> open) {
    noteNests(sites);
    for (StatementRun run : runs) {
      List<StatementRun.Member> members = run.members();
      BooleanSupplier hasTime = allowance.apply(members.isEmpty() ? 0 : shareOf(source, members));
      for (int first = 0; first < members.size() && hasTime.getAsBoolean(); first++) {
        Origin start = members.get(first).origin();
        boolean isFree =
            found.keySet().stream().noneMatch(region -> holds(region, source, start))
                && open.stream()
                    .noneMatch(
                        nest -> holds(nest, source, start) && !nest.site().origin().equals(start));
        if (isFree && shareOf(source, members.subList(first, members.size())) >= LEAST_SHARE) {
          first = Math.max(first, longestFrom(source, run, first, hasTime) - 1);
        }
      }
    }
  }

  static boolean holds(HotLoop loop, Source source, Origin place) {
    return loop.source().path().equals(source.path())
        && loop.site().origin().line() <= place.line()
        && place.line() <= loop.site().lastLine();
  }

  private void noteNests(List<Site> sites) {
    for (Site site : sites) {
      if (site instanceof Site.Read) {
        nests.add(site.origin());
      }
      noteNests(site.inner());
    }
  }

  double shareOf(Source source, List<StatementRun.Member> members) {
    return profile.shareOf(
        source.path(), members.getFirst().origin().line(), members.getLast().lastLine());
  }

  /** Takes the longest region from {@code first} on, and returns where that ends. */
  private int longestFrom(Source source, StatementRun run, int first, BooleanSupplier hasTime) {
    List<StatementRun.Member> members = run.members();
    OptionalInt scratchEnd = run.scratchEnd(first);
    if (scratchEnd.isPresent()) {
      return take(
          source,
          run,
          first,
          scratchEnd.getAsInt(),
          read(run, first, scratchEnd.getAsInt()).filter(region -> axesOf(region) > 0));
    }
    Optional<Site.Read> longest = Optional.empty();
    int end = first;
    int axes = Integer.MAX_VALUE;
    for (int next = first; next < members.size() && hasTime.getAsBoolean(); next++) {
      if (!isWork(members.get(next)) && next > first) {
        continue;
      }
      Optional<Site.Read> region = read(run, first, next + 1);
      if (region.isPresent()
          && region.get().nest().depth() <= 1
          && members.get(next).kind() != StatementRun.Kind.LOOP) {
        continue;
      }
      int shared = region.map(RegionFinder::axesOf).orElse(0);
      // Two solvers along different directions share one axis, but are better apart.
      if (shared == 0
          || (shared < axes
              && end > first
              && shared < read(run, end, next + 1).map(RegionFinder::axesOf).orElse(0))) {
        break;
      }
      longest = region;
      axes = shared;
      end = next + 1;
    }
    return longest.isEmpty() || !isMoreThanNests(members.subList(first, end))
        ? first
        : take(source, run, first, end, longest);
  }

  private int take(
      Source source, StatementRun run, int first, int end, Optional<Site.Read> region) {
    double share = shareOf(source, run.members().subList(first, end));
    if (region.isEmpty() || share < LEAST_SHARE) {
      return first;
    }
    found.put(
        new HotLoop(source, region.get(), share),
        Region.of(source.path(), region.get(), run, first, end));
    return end;
  }

  private static boolean isWork(StatementRun.Member member) {
    return member.kind() == StatementRun.Kind.LOOP || member.kind() == StatementRun.Kind.CALL;
  }

  /** A single call is left to its callee's own statements, which then serve all callers. */
  private boolean isMoreThanNests(List<StatementRun.Member> members) {
    List<StatementRun.Member> work = members.stream().filter(RegionFinder::isWork).toList();
    if (work.size() == 1) {
      return work.getFirst().kind() == StatementRun.Kind.LOOP
          && !nests.contains(work.getFirst().origin());
    }
    return members.stream()
        .dropWhile(member -> !isWork(member))
        .anyMatch(member -> !nests.contains(member.origin()));
  }

  /** A front end may know a file by the path of a copy, so only its name counts. */
  private boolean hasSamples(Path file, int firstLine, int lastLine) {
    return sources.stream()
        .filter(source -> source.path().endsWith(file.getFileName()))
        .anyMatch(source -> profile.shareOf(source.path(), firstLine, lastLine) > STRAY_SHARE);
  }

  /** Empty if those members cannot be read. */
  Optional<Site.Read> read(StatementRun run, int first, int end) {
    try {
      return Optional.of(run.read(first, end, this::hasSamples));
    } catch (Refusal unreadable) {
      return Optional.empty();
    }
  }

  private static int axesOf(Site.Read region) {
    try {
      return InternalErrors.contained(region.origin(), () -> LaneOptimizer.axesOf(region.nest()));
    } catch (Refusal irregular) {
      return 0;
    }
  }
}
