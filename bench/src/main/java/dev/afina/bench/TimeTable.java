package dev.afina.bench;

import static dev.afina.bench.Table.bold;
import static dev.afina.bench.Table.figure;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Each variant's time and speed-up over gcc, and Afina's over the best of the others. */
record TimeTable() implements Table {
  @Override
  public List<String> head() {
    return row("Program", Variant::title, "Over the best other");
  }

  @Override
  public List<List<String>> rows(Result result) {
    return List.of(
        row(Table.name(result), variant -> cell(result, variant), figure(result.lead(), 2, "×")));
  }

  @Override
  public List<List<String>> foot(List<Result> results) {
    return List.of(
        row(
            bold("Geometric mean"),
            variant -> mean(results, result -> result.speedUp(variant)),
            mean(results, Result::lead)));
  }

  private static String cell(Result result, Variant variant) {
    return variant == Variant.GCC && result.of(variant) instanceof Result.Timed(double seconds)
        ? figure(seconds, 2, " s")
        : result.of(variant).cellBeside(result.of(Variant.GCC));
  }

  private static String mean(List<Result> results, ToDoubleFunction<Result> ratio) {
    double[] ratios = results.stream().mapToDouble(ratio).toArray();
    return bold(figure(StatUtils.geometricMean(ratios), 2, "×"));
  }

  private static List<String> row(String first, Function<Variant, String> cell, String last) {
    return Table.row(
        first, Stream.concat(Arrays.stream(Variant.values()).map(cell), Stream.of(last)));
  }
}
