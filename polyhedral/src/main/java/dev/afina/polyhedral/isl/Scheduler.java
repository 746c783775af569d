package dev.afina.polyhedral.isl;

import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** isl's variant of the Pluto algorithm. */
public final class Scheduler {
  private static final int LARGEST_COEFFICIENT = 4;
  private static final int LARGEST_SHIFT = 16;

  private final Isl isl;
  private final List<List<String>> dimensions = new ArrayList<>();
  private final List<Handle> domains = new ArrayList<>();
  private final List<Handle> dependences = new ArrayList<>();

  private final List<Handle> proximities = new ArrayList<>();

  /** Pairs of instances of two statements, over the source's counters and {@code sinkCounters}. */
  public record Edge(int source, int sink, IntegerSet pairs, List<String> sinkCounters) {}

  public Scheduler(Isl isl) {
    this.isl = isl;
  }

  /** Adds a statement. Statements are numbered from 0 in the order of these calls. */
  public void addStatement(IntegerSet domain, List<String> counters) {
    domains.add(
        isl.give(
            "set", "isl_set_set_tuple_name", domain.over(counters).copy(), tuple(domains.size())));
    dimensions.add(counters);
  }

  /**
   * Requires that in each pair the source runs first, and asks to keep the two close.
   *
   * @param transitive whether to ask that for every sink of a source, or only for its first
   */
  public void addDependence(Edge edge, boolean transitive) {
    Handle pairs = map(edge);
    dependences.add(pairs);
    proximities.add(transitive ? pairs : nearest(pairs));
  }

  /** Only asks to keep each source close to its first sink. */
  public void addReuse(Edge edge) {
    proximities.add(nearest(map(edge)));
  }

  private Handle nearest(Handle pairs) {
    return isl.give("map", "isl_map_lexmin", pairs.copy());
  }

  private Handle map(Edge edge) {
    List<String> sourceCounters = dimensions.get(edge.source());
    Handle both =
        edge.pairs()
            .over(Stream.concat(sourceCounters.stream(), edge.sinkCounters().stream()).toList());
    Handle map = isl.give("map", "isl_map_from_range", both.copy());
    map =
        isl.give(
            "map",
            "isl_map_move_dims",
            map.copy(),
            Isl.INPUT,
            0,
            Isl.OUTPUT,
            0,
            sourceCounters.size());
    map = isl.give("map", "isl_map_set_tuple_name", map.copy(), Isl.INPUT, tuple(edge.source()));
    return isl.give("map", "isl_map_set_tuple_name", map.copy(), Isl.OUTPUT, tuple(edge.sink()));
  }

  /**
   * For each statement the coordinates of the time at which it runs. Statements that share a loop
   * have it at the same position.
   *
   * @param fuse whether to keep statements in one loop wherever that is legal, or only where it
   *     costs no loop that could be tiled
   */
  public List<List<Term>> schedule(boolean fuse) {
    isl.option("schedule_whole_component", 1);
    isl.option("schedule_maximize_band_depth", fuse ? 0 : 1);
    isl.option("schedule_separate_components", fuse ? 0 : 1);
    isl.option("schedule_max_coefficient", LARGEST_COEFFICIENT);
    isl.option("schedule_max_constant_term", LARGEST_SHIFT);
    Handle domain = union("set", domains);
    Handle problem =
        isl.give("schedule_constraints", "isl_schedule_constraints_on_domain", domain.copy());
    problem = constrain(problem, "validity", dependences);
    problem = constrain(problem, "proximity", proximities);
    Handle schedule =
        isl.give("schedule", "isl_schedule_constraints_compute_schedule", problem.copy());
    Handle times = isl.give("union_map", "isl_schedule_get_map", schedule);
    return IntStream.range(0, domains.size()).mapToObj(k -> timeOf(k, times)).toList();
  }

  private Handle constrain(Handle problem, String kind, List<Handle> maps) {
    return isl.give(
        "schedule_constraints",
        "isl_schedule_constraints_set_" + kind,
        problem.copy(),
        union("map", maps).copy());
  }

  private Handle union(String type, List<Handle> members) {
    String union = "union_" + type;
    Handle all = isl.give(union, "isl_" + union + "_read_from_str", isl.context, "{ }");
    for (Handle member : members) {
      all = isl.give(union, "isl_" + union + "_add_" + type, all.copy(), member.copy());
    }
    return all;
  }

  private List<Term> timeOf(int statement, Handle times) {
    Handle space = isl.give("space", "isl_set_get_space", domains.get(statement));
    Handle anywhere = union("set", List.of(isl.give("set", "isl_set_universe", space.copy())));
    Handle own =
        isl.give("union_map", "isl_union_map_intersect_domain", times.copy(), anywhere.copy());
    Handle map = isl.give("map", "isl_map_from_union_map", own.copy());
    List<String> coordinates =
        IntStream.range(0, isl.integer("isl_map_dim", map, Isl.OUTPUT))
            .mapToObj(k -> "time" + k)
            .toList();
    map = toParameters(map, Isl.INPUT, dimensions.get(statement));
    map = toParameters(map, Isl.OUTPUT, coordinates);
    IntegerSet graph = new IntegerSet(isl, isl.give("set", "isl_map_params", map.copy()));
    return coordinates.stream()
        .map(name ->
            graph
                .projectOut(coordinates.stream().filter(other -> !other.equals(name)).toList())
                .greatest(name))
        .toList();
  }

  private Handle toParameters(Handle map, int side, List<String> names) {
    Handle named = map;
    for (int k = 0; k < names.size(); k++) {
      named = isl.give("map", "isl_map_set_dim_name", named.copy(), side, k, names.get(k));
    }
    return isl.give(
        "map", "isl_map_move_dims", named.copy(), Isl.PARAMETER, 0, side, 0, names.size());
  }

  private static String tuple(int statement) {
    return "S" + statement;
  }
}
