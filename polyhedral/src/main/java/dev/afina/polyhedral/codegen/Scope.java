package dev.afina.polyhedral.codegen;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.term.Term;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What the code around a point has declared.
 *
 * @param starts for each axis, the time at which its innermost tile or block begins
 * @param panels for each axis that is cut into panels, the number of the present one
 * @param inUse the variables that are in use
 */
record Scope(
    Map<Axis, Term> starts,
    Map<Axis, Term> panels,
    Map<Variable, Location> locations,
    List<PackedOperand> packs,
    Set<Variable> inUse) {

  static Scope of(Map<Variable, Location> locations) {
    return new Scope(Map.of(), Map.of(), locations, List.of(), Set.of());
  }

  Term startOf(Axis axis) {
    return Objects.requireNonNull(starts.get(axis));
  }

  Scope starting(Axis axis, Term time) {
    return new Scope(with(starts, axis, time), panels, locations, packs, inUse);
  }

  Scope inPanel(Axis axis, Term number) {
    return new Scope(starts, with(panels, axis, number), locations, packs, inUse);
  }

  Scope using(Variable variable) {
    Set<Variable> more = new HashSet<>(inUse);
    more.add(variable);
    return new Scope(starts, panels, locations, packs, more);
  }

  Scope keeping(Variable variable, Location location) {
    return new Scope(starts, panels, with(locations, variable, location), packs, inUse)
        .using(location.variable());
  }

  Scope withPacks(List<PackedOperand> newPacks) {
    return new Scope(starts, panels, locations, newPacks, inUse);
  }

  private static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
    Map<K, V> more = new HashMap<>(map);
    more.put(key, value);
    return more;
  }
}
