package dev.afina.jit.plan;

import dev.afina.bytecode.MethodId;
import dev.afina.jit.plan.Option.Knob;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The JVM searches its list of thresholds again and again for each method that waits to be
 * compiled. An entry costs a short run up to a millisecond, which is more than most can gain.
 */
public final class Thresholds {
  private static final int MOST_EXCEPTIONS = 50;

  private Thresholds() {}

  /**
   * The same {@code plans}, but with one threshold for all if too many differ from the usual one.
   */
  public static Map<MethodId, Plan> affordable(Map<MethodId, Plan> plans) {
    List<Map.Entry<Plan, Long>> counts =
        Assignment.countByPlan(plans.values().stream().map(Thresholds::of).toList());
    if (counts.stream().skip(1).mapToLong(Map.Entry::getValue).sum() <= MOST_EXCEPTIONS) {
      return plans;
    }
    Map<MethodId, Plan> alike = new LinkedHashMap<>(plans);
    alike.replaceAll((_, plan) ->
        new Plan(
            Stream.concat(
                    plan.options().stream().filter(option -> option.knob() != Knob.THRESHOLD),
                    counts.getFirst().getKey().options().stream())
                .collect(Collectors.toSet())));
    return alike;
  }

  private static Plan of(Plan plan) {
    return new Plan(
        plan.options().stream()
            .filter(option -> option.knob() == Knob.THRESHOLD)
            .collect(Collectors.toSet()));
  }
}
