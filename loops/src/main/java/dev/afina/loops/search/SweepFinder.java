package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.loops.liveness.Region;
import dev.afina.polyhedral.LaneOptimizer;
import dev.afina.transform.lanes.ShiftedFusion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the hot stretches of nests that sweep over the same arrays, and that can take turns row by
 * row.
 */
final class SweepFinder {

  /** Fusion gains little, so it is tried only on so much of the run. */
  private static final double LEAST_SHARE = 0.05;

  private final RegionFinder regions;
  private final SampledLoops samples;
  private final BooleanSupplier hasTime;
  private final Map<HotLoop, Region> found = new LinkedHashMap<>();

  /** It leaves alone what {@code regions} has found. */
  SweepFinder(RegionFinder regions, SampledLoops samples, BooleanSupplier hasTime) {
    this.regions = regions;
    this.samples = samples;
    this.hasTime = hasTime;
  }

  /** No two have a line in common. */
  Map<HotLoop, Region> found() {
    return found;
  }

  /** None lies inside one of the {@code open} nests, whose schedules can fuse it. */
  void search(Source source, List<StatementRun> runs, List<HotLoop> open) {
    for (StatementRun run : runs) {
      List<StatementRun.Member> members = run.members();
      if (regions.shareOf(source, members) < LEAST_SHARE) {
        continue;
      }
      List<Boolean> free = members.stream().map(member -> isFree(source, member, open)).toList();
      for (int first = 0; first < members.size() && hasTime.getAsBoolean(); first++) {
        int taken = free.subList(first, members.size()).indexOf(false);
        int limit = taken < 0 ? members.size() : first + taken;
        if (limit > first
            && members.get(first).kind() != StatementRun.Kind.OTHER
            && regions.shareOf(source, members.subList(first, limit)) >= LEAST_SHARE) {
          first = Math.max(first, longestFrom(source, run, first, limit) - 1);
        }
      }
    }
  }

  private boolean isFree(Source source, StatementRun.Member member, List<HotLoop> open) {
    Origin start = member.origin();
    List<HotLoop> taken =
        Stream.concat(regions.found().keySet().stream(), found.keySet().stream()).toList();
    return open.stream()
            .noneMatch(nest ->
                RegionFinder.holds(nest, source, start) && !nest.site().origin().equals(start))
        && taken.stream().noneMatch(region -> region.meets(source, start.line(), member.lastLine()))
        && 2 * samples.shareInside(source, member, taken)
            <= regions.shareOf(source, List.of(member));
  }

  /** Takes the longest stretch from {@code first} on, and returns where that ends. */
  private int longestFrom(Source source, StatementRun run, int first, int limit) {
    List<StatementRun.Member> members = run.members();
    List<Integer> ends =
        IntStream.range(first, limit)
            .filter(at -> members.get(at).kind() != StatementRun.Kind.OTHER)
            .mapToObj(at -> at + 1)
            .toList();
    Optional<Site.Read> longest = Optional.empty();
    int end = first;
    // If a stretch can be fused, so can its beginning. Most often only the shortest can, if any.
    for (int low = 0, high = ends.size(), next = 0;
        low < high && hasTime.getAsBoolean();
        next = (low + high) / 2) {
      Optional<Site.Read> stretch =
          regions.read(run, first, ends.get(next)).filter(read -> fusionOf(read).isPresent());
      if (stretch.isPresent()) {
        longest = stretch;
        end = ends.get(next);
        low = next + 1;
      } else {
        high = next;
      }
    }
    // A single call is left to its callee's own statements, which then serve all callers.
    if (longest.flatMap(SweepFinder::fusionOf).filter(ShiftedFusion::sharesArrays).isEmpty()
        || (end == first + 1 && members.get(first).kind() == StatementRun.Kind.CALL)) {
      return first;
    }
    double share = regions.shareOf(source, members.subList(first, end));
    if (share >= LEAST_SHARE) {
      found.put(
          new HotLoop(source, longest.get(), share),
          Region.of(source.path(), longest.get(), run, first, end));
    }
    return end;
  }

  private static Optional<ShiftedFusion> fusionOf(Site.Read stretch) {
    try {
      return InternalErrors.contained(
              stretch.origin(),
              () -> ShiftedFusion.of(LaneOptimizer.evaluated(stretch.nest()).nest()))
          .filter(ShiftedFusion::isStreaming);
    } catch (Refusal irregular) {
      return Optional.empty();
    }
  }
}
