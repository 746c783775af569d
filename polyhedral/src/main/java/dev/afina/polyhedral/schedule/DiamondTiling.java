package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Diamond tiling, after Bandishti, Pananilath and Bondhugula (2012). A mirror image of the skewed
 * axes replaces the time axis, so that all tiles of one diagonal can start at once.
 *
 * <pre>(t, t + i) becomes (t - i, t + i)</pre>
 */
final class DiamondTiling {
  private static final int STEEPEST = 16;
  private static final String DISTANCE = "distance";

  private DiamondTiling() {}

  /**
   * The axis {@code c*time - sum of spatial + shift} with the least c that no dependence opposes.
   */
  static Optional<Axis> mirror(
      Axis time, List<Axis> spatial, List<Statement> part, List<Dependence> pending) {
    if (time.carriesNone(pending) || !spatial.stream().allMatch(axis -> axis.isSkewed(part))) {
      return Optional.empty();
    }
    for (int slope = 1; slope <= STEEPEST; slope++) {
      Map<Statement, Affine> values = new HashMap<>();
      for (Statement statement : part) {
        Term value = time.time(statement).times(slope);
        for (Axis axis : spatial) {
          value = value.minus(axis.time(statement));
        }
        values.put(statement, (Affine) value);
      }
      Optional<Axis> shifted = shifted(new Axis(values, false), Dependence.strict(pending));
      if (shifted.isPresent()) {
        return shifted;
      }
    }
    return Optional.empty();
  }

  /** Delays each statement until its sources come first, by Bellman and Ford's relaxation. */
  private static Optional<Axis> shifted(Axis axis, List<Dependence> dependences) {
    Map<Dependence, Long> leads = new LinkedHashMap<>();
    for (Dependence dependence : dependences) {
      OptionalLong least =
          dependence
              .pairs()
              .and(Affine.of(DISTANCE).equalTo(dependence.distance(axis::time)))
              .projectedOnto(DISTANCE)
              .minimum(DISTANCE);
      if (least.isEmpty()) {
        return Optional.empty();
      }
      leads.put(dependence, -least.getAsLong());
    }
    Map<Statement, Long> delays = new HashMap<>();
    for (int round = 0; round <= axis.values().size(); round++) {
      Map<Statement, Long> before = Map.copyOf(delays);
      leads.forEach((dependence, lead) ->
          delays.merge(
              dependence.sink(),
              Math.max(0, delays.getOrDefault(dependence.source(), 0L) + lead),
              Math::max));
      if (delays.equals(before)) {
        Map<Statement, Affine> values = new HashMap<>(axis.values());
        values.replaceAll(
            (statement, value) -> (Affine) value.plus(delays.getOrDefault(statement, 0L)));
        return Optional.of(new Axis(values, false));
      }
    }
    return Optional.empty();
  }
}
