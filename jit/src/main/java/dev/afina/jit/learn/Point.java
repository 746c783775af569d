package dev.afina.jit.learn;

import dev.afina.jit.plan.Plan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A method as a learner sees it. The plan with the most votes among similar methods is the one that
 * is expected to save the most time. Plans are voted on as wholes, since options can stand in for
 * each other: a vote on each knob could reject both {@code no-c2} and {@code node-limit}.
 *
 * @param place its scaled features
 * @param votes scaled so that those of the mean method add up to 1
 */
record Point(List<Double> place, Map<Plan, Double> votes) {
  /** The part of its time that a method is taken to lose under a plan that is not its label. */
  private static final double LOSS = 0.3;

  Point {
    place = List.copyOf(place);
    votes = Collections.unmodifiableMap(new LinkedHashMap<>(votes));
  }

  static List<Point> of(List<Example> examples, Scaling scaling) {
    Collection<List<Example>> methods = Example.byMethod(examples);
    double mean =
        methods.stream().flatMap(rows -> savings(rows).values().stream()).reduce(0.0, Double::sum)
            / methods.size();
    List<Point> points = new ArrayList<>();
    for (List<Example> rows : methods) {
      Map<Plan, Double> votes = savings(rows);
      votes.replaceAll((_, saving) -> saving / mean);
      points.add(new Point(scaling.apply(rows.getFirst().features()), votes));
    }
    return points;
  }

  /** What each plan saves over a wrong one, as a share of the run. The default is never wrong. */
  private static Map<Plan, Double> savings(List<Example> rows) {
    Map<Plan, Double> savings = new LinkedHashMap<>();
    savings.put(Plan.DEFAULT, rows.getFirst().share() * LOSS);
    rows.forEach(row -> savings.put(row.plan(), row.share() * (LOSS + row.gain())));
    return savings;
  }
}
