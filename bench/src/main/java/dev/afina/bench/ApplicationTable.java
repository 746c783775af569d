package dev.afina.bench;

import static dev.afina.bench.Table.bold;
import static dev.afina.bench.Table.figure;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Each variant's time and speed-up on the applications, and then what Afina changed in each. */
record ApplicationTable(List<ApplicationResult> results) {
  String markdown() {
    String changes = results.stream().map(ApplicationTable::changes).collect(joining());
    return Table.heading(row("Program", ApplicationVariant::title, "Tuning", "What won"))
        + Table.lines(results.stream().map(ApplicationTable::row).toList())
        + Table.lines(List.of(row(bold("Geometric mean"), this::mean, "", "")))
        + (changes.isEmpty() ? "" : "\n" + changes);
  }

  static List<String> row(ApplicationResult result) {
    return row(
        name(result),
        variant -> cell(result, variant),
        result.tuning().map(tuning -> figure(tuning.seconds(), 0, " s")).orElse(Table.NONE),
        result.tuning().map(ApplicationTable::gains).orElse(Table.NONE));
  }

  private static List<String> row(
      String first, Function<ApplicationVariant, String> cell, String tuning, String won) {
    Stream<String> cells = Arrays.stream(ApplicationVariant.values()).map(cell);
    return Table.row(first, Stream.concat(cells, Stream.of(tuning, won)));
  }

  private static String name(ApplicationResult result) {
    return "`" + result.application().title() + "`";
  }

  private static String cell(ApplicationResult result, ApplicationVariant variant) {
    Result.Outcome original = result.of(ApplicationVariant.ORIGINAL);
    return variant == ApplicationVariant.ORIGINAL && original instanceof Result.Timed(double time)
        ? figure(time, 2, " s")
        : result.of(variant).cellBeside(original);
  }

  private String mean(ApplicationVariant variant) {
    double[] speedups = results.stream().mapToDouble(it -> it.speedUp(variant)).toArray();
    return bold(figure(StatUtils.geometricMean(speedups), 2, "×"));
  }

  private static String gains(ApplicationTuning tuning) {
    return tuning.gains().isEmpty() ? "nothing" : String.join(", ", tuning.gains());
  }

  private static String changes(ApplicationResult result) {
    List<String> changes = result.tuning().map(ApplicationTuning::changes).orElse(List.of());
    return changes.isEmpty() ? "" : "- " + name(result) + ": " + String.join("; ", changes) + "\n";
  }
}
