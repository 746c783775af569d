package dev.afina.cli.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A plot, as report.js reads it.
 *
 * @param rows the names along the vertical axis of bars and dots, whose points have a row's index
 *     for their y
 * @param band none, or the two values of x between which the plot is shaded
 */
public record Chart(
    Kind kind,
    String xAxis,
    String yAxis,
    List<String> rows,
    List<Series> series,
    List<Double> band)
    implements Block {
  private static final int MOST_BARS = 16;

  /** How the points are drawn. */
  public enum Kind {
    BARS,
    DOTS,
    STEPS
  }

  /** Points of one colour. */
  public record Series(String name, List<Point> points) {}

  /** Its {@code label} shows when it is pointed at. */
  public record Point(double x, double y, String label) {}

  /** One bar of each row. */
  record Measure<T>(String name, ToDoubleFunction<T> value) {}

  /** A row for each of the first few {@code items}, with a bar for each of the measures. */
  static <T> Chart bars(
      String axis, List<T> items, Function<T, String> name, List<Measure<T>> measures) {
    List<String> rows = items.stream().limit(MOST_BARS).map(name).toList();
    List<Series> series = new ArrayList<>();
    for (Measure<T> measure : measures) {
      series.add(
          new Series(
              measure.name(),
              IntStream.range(0, rows.size())
                  .mapToObj(row ->
                      new Point(measure.value().applyAsDouble(items.get(row)), row, rows.get(row)))
                  .toList()));
    }
    return new Chart(Kind.BARS, axis, "", rows, series, List.of());
  }

  static <T> Chart bars(
      String axis, List<T> items, Function<T, String> name, ToDoubleFunction<T> value) {
    return bars(axis, items, name, List.of(new Measure<>(axis, value)));
  }

  static Chart steps(String xAxis, String yAxis, List<Point> points) {
    return new Chart(
        Kind.STEPS, xAxis, yAxis, List.of(), List.of(new Series(yAxis, points)), List.of());
  }

  @Override
  @JsonIgnore
  public boolean isEmpty() {
    return series.stream().allMatch(each -> each.points().isEmpty());
  }

  public String toJson() {
    return new ObjectMapper().valueToTree(this).toString();
  }

  /** For those who cannot see it. */
  public String description() {
    return "A plot of " + (yAxis.isEmpty() ? xAxis : yAxis + " against " + xAxis);
  }
}
