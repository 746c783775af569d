package dev.afina.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Times commands in turn. All must print the same as the first. */
record CommandRace(RunDirectory directory) {
  /** A command that is this many times slower than the original is run only once. */
  private static final double FAR_BEHIND = 2.5;

  /** In seconds, as geometric means. */
  record Times(double original, List<Double> rivals) {
    /** With the rivals of another race, scaled so that their speed-ups stay. */
    Times and(Times other) {
      return new Times(
          original,
          Stream.concat(
                  rivals.stream(), other.speedups().stream().map(speedup -> original / speedup))
              .toList());
    }

    List<Double> speedups() {
      return rivals.stream().map(seconds -> original / seconds).toList();
    }
  }

  Times run(List<String> original, List<List<String>> rivals, int rounds)
      throws IOException, InterruptedException {
    // An untimed run, which brings the files into the page cache.
    var _ = directory.run("original", original).orThrow();
    return runWarm(original, rivals, rounds);
  }

  /** For files that an earlier run has read. */
  Times runWarm(List<String> original, List<List<String>> rivals, int rounds)
      throws IOException, InterruptedException {
    List<List<String>> order = new ArrayList<>(rivals);
    order.addFirst(original);
    Map<List<String>, DescriptiveStatistics> times = new HashMap<>();
    RunDirectory.Run expected = directory.run("original", original).orThrow();
    for (int round = 0; round < rounds; round++) {
      for (List<String> command : order) {
        DescriptiveStatistics own =
            times.computeIfAbsent(command, _ -> new DescriptiveStatistics());
        if (own.getN() == 0 || own.getMin() < FAR_BEHIND * expected.seconds()) {
          RunDirectory.Run run =
              round == 0 && command.equals(original)
                  ? expected
                  : directory.run("race", command).orThrow();
          if (!run.output().equals(expected.output())) {
            throw run.wrongResult();
          }
          own.addValue(run.seconds());
        }
      }
      Collections.rotate(order, 1);
    }
    Function<List<String>, Double> mean = it -> requireNonNull(times.get(it)).getGeometricMean();
    return new Times(mean.apply(original), rivals.stream().map(mean).toList());
  }
}
