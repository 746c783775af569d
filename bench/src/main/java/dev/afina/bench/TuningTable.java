package dev.afina.bench;

import static dev.afina.bench.Table.bold;
import static dev.afina.bench.Table.figure;

import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.StatUtils;

/** How soon each tuned copy was found, and how it compiles. */
record TuningTable() implements Table {
  @Override
  public List<String> head() {
    return List.of(
        "Program", "Half the gain after", "Compiles in", "Warnings, GNU", "Warnings, clang");
  }

  @Override
  public List<List<String>> rows(Result result) {
    String name = Table.name(result);
    if (result.tuning().isEmpty()) {
      return List.of(List.of(name, result.tuned() ? "no gain" : "failed", NONE, NONE, NONE));
    }
    Result.Tuning tuning = result.tuning().get();
    return List.of(
        List.of(
            name,
            seconds(tuning.halfGainSeconds()),
            figure(tuning.gnu().seconds(), 1, " s"),
            warnings(tuning.gnu()),
            tuning.clang().map(TuningTable::warnings).orElse(NONE)));
  }

  @Override
  public List<List<String>> foot(List<Result> results) {
    List<Result.Tuning> all = results.stream().flatMap(result -> result.tuning().stream()).toList();
    double[] half =
        all.stream().flatMapToDouble(tuning -> tuning.halfGainSeconds().stream()).toArray();
    double[] compiling = all.stream().mapToDouble(tuning -> tuning.gnu().seconds()).toArray();
    return List.of(List.of(bold("Median"), median(half), median(compiling), "", ""));
  }

  private static String median(double[] seconds) {
    return seconds.length == 0 ? NONE : bold(figure(StatUtils.percentile(seconds, 50), 1, " s"));
  }

  private static String seconds(OptionalDouble time) {
    return time.isPresent() ? figure(time.getAsDouble(), 1, " s") : NONE;
  }

  private static String warnings(Result.Compiled compiled) {
    return compiled.succeeded() ? Long.toString(compiled.warnings()) : "failed";
  }
}
