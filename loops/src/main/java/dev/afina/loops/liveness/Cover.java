package dev.afina.loops.liveness;

import dev.afina.frontend.StatementRun;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.transform.program.CallGraph;
import dev.afina.transform.program.CallGraph.Name;
import dev.afina.transform.program.CallGraph.Place;
import dev.afina.transform.program.Outline.Use;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Regions such that some places of a program run only as a part of them. */
final class Cover {

  private static final int MOST_REGIONS = 24;

  private final CallGraph graph;
  private final Region preferred;
  private final Optional<String> preferredHolder;
  private final List<Region> known;
  private final GlobalLiveness.Runs runs;
  private final Map<Region, Place> chosen = new LinkedHashMap<>();
  private final Map<Name, Optional<Map<Region, Place>>> byCallee = new HashMap<>();

  /**
   * It takes the {@code preferred} region where it can, then the {@code known} ones, and else reads
   * more.
   */
  Cover(CallGraph graph, Region preferred, List<Region> known, GlobalLiveness.Runs runs) {
    this.graph = graph;
    this.preferred = preferred;
    preferredHolder =
        graph
            .placesIn(preferred.file())
            .filter(preferred::holds)
            .map(place -> place.mention().procedure())
            .findFirst();
    this.known = new ArrayList<>(known);
    this.runs = runs;
  }

  /** Each with a place in its own text. */
  Map<Region, Place> regions() {
    return chosen;
  }

  /** Returns false if some place is in no region. */
  boolean addAll(List<Place> places) throws IOException {
    for (Place place : places) {
      Optional<Map<Region, Place>> found = regionsOf(place);
      if (found.isEmpty()) {
        List<Place> near =
            places.stream()
                .filter(other -> graph.holderOf(other).equals(graph.holderOf(place)))
                .toList();
        found = read(place, near).map(region -> Map.of(region, place));
      }
      if (found.isEmpty() || chosen.size() > MOST_REGIONS) {
        return false;
      }
      chosen.putAll(found.get());
    }
    return true;
  }

  /** The known regions that run {@code place}, if nothing else does. */
  private Optional<Map<Region, Place>> regionsOf(Place place) {
    if (place.mention().statements().isEmpty()) {
      return Optional.empty();
    }
    if (preferred.holds(place)) {
      return Optional.of(Map.of(preferred, place));
    }
    Name holder = graph.holderOf(place);
    if (!byCallee.containsKey(holder)) {
      byCallee.put(holder, Optional.empty());
      byCallee.put(holder, inliningAllCallsOf(holder));
    }
    return byCallee
        .getOrDefault(holder, Optional.empty())
        .or(() ->
            known.stream()
                .filter(region -> region.holds(place) && isApart(region))
                .findFirst()
                .map(region -> Map.of(region, place)));
  }

  private Optional<Map<Region, Place>> inliningAllCallsOf(Name callee) {
    Map<Region, Place> all = new LinkedHashMap<>();
    for (Place call : graph.usesOf(callee).orElse(List.of())) {
      Optional<Map<Region, Place>> found =
          regionsOf(call)
              .filter(_ -> call.mention().use() == Use.CALL)
              .filter(callers ->
                  callers.keySet().stream().allMatch(region -> region.inlines(callee.text())));
      if (found.isEmpty()) {
        return Optional.empty();
      }
      all.putAll(found.get());
    }
    return Optional.of(all).filter(found -> !found.isEmpty());
  }

  /**
   * The outermost statements that hold {@code place}, with the {@code others} in their block if
   * they can.
   */
  private Optional<Region> read(Place place, List<Place> others) throws IOException {
    for (StatementRun run :
        place.mention().statements().isEmpty() ? List.<StatementRun>of() : runs.of(place.file())) {
      List<Origin> members = run.members().stream().map(StatementRun.Member::origin).toList();
      Function<Place, IntStream> positions =
          each ->
              each.mention().statements().stream().mapToInt(members::indexOf).filter(at -> at >= 0);
      OptionalInt own = positions.apply(place).findFirst();
      if (own.isPresent()) {
        IntSummaryStatistics all = others.stream().flatMapToInt(positions).summaryStatistics();
        Optional<Region> region =
            read(place.file(), run, all.getMin(), all.getMax() + 1)
                .or(() -> read(place.file(), run, own.getAsInt(), own.getAsInt() + 1))
                .filter(found -> found.holds(place));
        if (region.isPresent()) {
          known.add(region.get());
          return region;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Region> read(Path file, StatementRun run, int first, int end) {
    try {
      Region region = Region.of(file, run.read(first, end, (_, _, _) -> true), run, first, end);
      region.evaluated();
      return Optional.of(region).filter(this::isApart);
    } catch (Refusal unreadable) {
      return Optional.empty();
    }
  }

  /** One that runs a part of the preferred region would count on stores that are then dropped. */
  private boolean isApart(Region region) {
    return !region.overlaps(preferred)
        && preferredHolder.filter(holder -> !region.mayInline(holder)).isPresent();
  }
}
