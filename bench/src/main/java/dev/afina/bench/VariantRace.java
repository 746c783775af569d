package dev.afina.bench;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Times builds of one program in turn, so that drift hits all alike, and compares their output. */
final class VariantRace {
  private final RunDirectory directory;
  private final List<String> arguments;

  /** The run times of the variants that have neither failed nor printed a wrong result. */
  private final Map<Variant, DescriptiveStatistics> running = new EnumMap<>(Variant.class);

  private final Map<Variant, Result.Outcome> outcomes = new EnumMap<>(Variant.class);
  private Optional<Output> expected = Optional.empty();

  /** The {@code variants} are already built, and gcc is among them. */
  VariantRace(RunDirectory directory, List<Variant> variants, List<String> arguments) {
    this.directory = directory;
    this.arguments = arguments;
    variants.forEach(variant -> running.put(variant, new DescriptiveStatistics()));
  }

  /**
   * Runs each build {@code rounds} times.
   *
   * @throws BenchmarkException if gcc's own build fails, since there is then nothing to compare
   *     with
   */
  Map<Variant, Result.Outcome> run(int rounds) throws IOException, InterruptedException {
    for (int round = 0; round < rounds; round++) {
      for (var entry : new EnumMap<>(running).entrySet()) {
        time(entry.getKey(), entry.getValue());
      }
    }
    running.forEach(
        (variant, times) -> outcomes.put(variant, new Result.Timed(times.getPercentile(50))));
    return outcomes;
  }

  private void time(Variant variant, DescriptiveStatistics times)
      throws IOException, InterruptedException {
    RunDirectory.Run run;
    try {
      run = directory.run(variant, arguments);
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

  private void drop(Variant variant, Result.Dropped outcome, BenchmarkException cause) {
    if (variant == Variant.GCC) {
      throw cause;
    }
    cause.warn();
    running.remove(variant);
    outcomes.put(variant, outcome);
  }
}
