package dev.afina.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Times one Java command under several sets of options in turn. All must print the same. */
record JavaRace(Workbench workbench, List<String> words) {
  /** So slow a variant needs no second run to be placed. */
  private static final double FAR_BEHIND = 2.5;

  /**
   * In seconds, as geometric means.
   *
   * @param plain without any option
   */
  record Times(double plain, List<Double> variants) {
    /** Each variant's time over the plain one. */
    List<Double> ratios() {
      return variants.stream().map(seconds -> seconds / plain).toList();
    }
  }

  Times run(List<List<String>> variants, int rounds)
      throws IOException, InterruptedException, Failure {
    List<List<String>> order = new ArrayList<>(variants);
    order.addFirst(List.of());
    Map<List<String>, DescriptiveStatistics> times = new HashMap<>();
    // An untimed run, which also brings the jars into the page cache.
    Workbench.Run expected =
        workbench.run("plain", JavaProgram.command(List.of(), words)).orThrow();
    for (int round = 0; round < rounds; round++) {
      for (List<String> options : order) {
        DescriptiveStatistics own =
            times.computeIfAbsent(options, _ -> new DescriptiveStatistics());
        if (own.getN() == 0 || own.getMin() < FAR_BEHIND * expected.seconds()) {
          Workbench.Run run = workbench.run("race", JavaProgram.command(options, words)).orThrow();
          if (!run.output().equals(expected.output())) {
            throw run.wrongResult();
          }
          own.addValue(run.seconds());
        }
      }
      Collections.rotate(order, 1);
    }
    Function<List<String>, Double> mean = it -> requireNonNull(times.get(it)).getGeometricMean();
    return new Times(mean.apply(List.of()), variants.stream().map(mean).toList());
  }

  /** For each column of {@code rows}. */
  static Stream<Double> geometricMeans(List<List<Double>> rows) {
    return IntStream.range(0, rows.getFirst().size())
        .mapToObj(column -> rows.stream().mapToDouble(row -> row.get(column)).toArray())
        .map(values -> new DescriptiveStatistics(values).getGeometricMean());
  }
}
