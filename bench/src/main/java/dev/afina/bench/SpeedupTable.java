package dev.afina.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** A table of ratios that is printed row by row, and ends with their geometric means. */
final class SpeedupTable {
  private final DoubleFunction<String> format;
  private final List<List<Double>> rows = new ArrayList<>();

  /** The first two columns of {@code head} are for a name and the original's time. */
  SpeedupTable(List<String> head, DoubleFunction<String> format) {
    this.format = format;
    System.out.print(Table.heading(head));
  }

  static SpeedupTable ofSpeedups(String... head) {
    return new SpeedupTable(List.of(head), speedup -> Table.figure(speedup, 2, "×"));
  }

  void add(String name, CommandRace.Times times) {
    rows.add(times.speedups());
    print(name, Table.figure(times.original(), 2, " s"), times.speedups().stream());
  }

  void finish() {
    print(
        Table.bold("Geometric mean"),
        "",
        IntStream.range(0, rows.getFirst().size())
            .mapToObj(column -> rows.stream().mapToDouble(row -> row.get(column)).toArray())
            .map(values -> new DescriptiveStatistics(values).getGeometricMean()));
  }

  private void print(String name, String time, Stream<Double> speedups) {
    System.out.print(
        Table.lines(
            List.of(Table.row(name, Stream.concat(Stream.of(time), speedups.map(format::apply))))));
  }
}
