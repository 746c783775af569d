package dev.afina.jit.learn;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.oracle.labs.mlrg.olcut.util.Pair;
import dev.afina.jit.plan.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tribuo.math.distance.L2Distance;
import org.tribuo.math.la.DenseVector;
import org.tribuo.math.la.SGDVector;
import org.tribuo.math.neighbour.NeighboursQuery;
import org.tribuo.math.neighbour.bruteforce.NeighboursBruteForceFactory;

/** Nearest-neighbour voting within a radius. With no neighbour, the plan is the default. */
final class Neighbours implements Classifier {
  @JsonProperty private final List<Point> points;
  @JsonProperty private final int count;
  @JsonProperty private final double radius;
  private final NeighboursQuery query;

  @JsonCreator
  Neighbours(
      @JsonProperty("points") List<Point> points,
      @JsonProperty("count") int count,
      @JsonProperty("radius") double radius) {
    this.points = List.copyOf(points);
    this.count = Math.min(count, points.size());
    this.radius = radius;
    query =
        new NeighboursBruteForceFactory(new L2Distance(), 1)
            .createNeighboursQuery(
                points.stream().map(point -> vector(point.place())).toArray(SGDVector[]::new));
  }

  private static SGDVector vector(List<Double> place) {
    return DenseVector.createDenseVector(place.stream().mapToDouble(Double::doubleValue).toArray());
  }

  @Override
  public Plan classify(List<Double> place) {
    Map<Plan, Double> votes = new LinkedHashMap<>();
    for (Pair<Integer, Double> neighbour : query.query(vector(place), count)) {
      if (neighbour.getB() <= radius) {
        points
            .get(neighbour.getA())
            .votes()
            .forEach((plan, vote) -> votes.merge(plan, vote, Double::sum));
      }
    }
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(Plan.DEFAULT);
  }
}
