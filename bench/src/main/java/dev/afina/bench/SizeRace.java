package dev.afina.bench;

import dev.afina.bench.Arguments.Size;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Times the tuned build against gcc's at a size for which it was not tuned.
 *
 * @param rounds how often each runs at a small size
 * @param patience how long gcc's build may run at the large size, once it has lost
 */
record SizeRace(RunDirectory directory, int rounds, Duration patience) {
  private static final double SHORT_SECONDS = 15;

  Result.Ratio run(Size size, List<String> arguments) throws IOException, InterruptedException {
    return size == Size.LARGE ? once(arguments) : repeatedly(arguments);
  }

  private Result.Ratio repeatedly(List<String> arguments) throws IOException, InterruptedException {
    Map<Variant, Result.Outcome> outcomes =
        new VariantRace<>(directory, List.of(Variant.GCC, Variant.AFINA), it -> it.with(arguments))
            .run(rounds);
    if (outcomes.get(Variant.GCC) instanceof Result.Timed(double gcc)
        && outcomes.get(Variant.AFINA) instanceof Result.Timed(double tuned)) {
      return new Result.Exactly(tuned / gcc);
    }
    return outcomes.get(Variant.AFINA) instanceof Result.Dropped why ? why : Result.Dropped.FAILED;
  }

  /** Runs once, since gcc's build of a cubic program takes minutes at three times the size. */
  private Result.Ratio once(List<String> arguments) throws IOException, InterruptedException {
    RunDirectory.Run tuned;
    try {
      tuned = directory.run(Variant.AFINA.with(arguments));
      // A virtual machine may take seconds to hand out memory that no run has touched yet.
      if (tuned.seconds() < SHORT_SECONDS) {
        tuned = directory.run(Variant.AFINA.with(arguments));
      }
    } catch (BenchmarkException failure) {
      failure.warn();
      return Result.Dropped.FAILED;
    }
    long millis = Math.max(patience.toMillis(), (long) Math.ceil(1000 * tuned.seconds()));
    Optional<RunDirectory.Run> gcc =
        directory.runWithin(Duration.ofMillis(millis), Variant.GCC.with(arguments));
    if (gcc.isEmpty()) {
      return new Result.Below(1000 * tuned.seconds() / millis);
    }
    if (!tuned.output().agreesWith(gcc.get().orThrow().output())) {
      tuned.wrongResult().warn();
      return Result.Dropped.WRONG;
    }
    return new Result.Exactly(tuned.seconds() / gcc.get().seconds());
  }
}
