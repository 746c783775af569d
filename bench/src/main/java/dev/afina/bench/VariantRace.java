package dev.afina.bench;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Times builds of one program in turn, so that drift hits all alike, and compares their output. */
final class VariantRace<V> {
  private final RunDirectory directory;
  private final V original;
  private final Function<V, Invocation> invocation;

  /** The run times of the variants that have neither failed nor printed a wrong result. */
  private final Map<V, DescriptiveStatistics> running = new LinkedHashMap<>();

  private final Map<V, Result.Outcome> outcomes = new HashMap<>();
  private Optional<Output> expected = Optional.empty();

  /** The {@code variants} are already built, and the first is the original. */
  VariantRace(RunDirectory directory, List<V> variants, Function<V, Invocation> invocation) {
    this.directory = directory;
    this.original = variants.getFirst();
    this.invocation = invocation;
    variants.forEach(variant -> running.put(variant, new DescriptiveStatistics()));
  }

  /**
   * Runs each build {@code rounds} times.
   *
   * @throws BenchmarkException if the original fails, since there is then nothing to compare with
   */
  Map<V, Result.Outcome> run(int rounds) throws IOException, InterruptedException {
    for (int round = 0; round < rounds; round++) {
      for (var entry : new LinkedHashMap<>(running).entrySet()) {
        time(entry.getKey(), entry.getValue());
      }
    }
    running.forEach(
        (variant, times) -> outcomes.put(variant, new Result.Timed(times.getPercentile(50))));
    return outcomes;
  }

  private void time(V variant, DescriptiveStatistics times)
      throws IOException, InterruptedException {
    RunDirectory.Run run;
    try {
      run = directory.run(invocation.apply(variant));
    } catch (BenchmarkException failure) {
      drop(variant, Result.Dropped.FAILED, failure);
      return;
    }
    times.addValue(run.seconds());
    if (expected.isEmpty()) {
      expected = Optional.of(run.output());
    } else if (!run.output().agreesWith(expected.get())) {
      drop(variant, Result.Dropped.WRONG, run.wrongResult());
    }
  }

  private void drop(V variant, Result.Dropped outcome, BenchmarkException cause) {
    if (variant.equals(original)) {
      throw cause;
    }
    cause.warn();
    running.remove(variant);
    outcomes.put(variant, outcome);
  }
}
