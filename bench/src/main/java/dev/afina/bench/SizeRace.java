package dev.afina.bench;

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
record SizeRace(Workbench workbench, int rounds, Duration patience) {
  Result.Ratio run(Size size, List<String> arguments)
      throws IOException, InterruptedException, Failure {
    return size == Size.LARGE ? once(arguments) : repeatedly(arguments);
  }

  private Result.Ratio repeatedly(List<String> arguments)
      throws IOException, InterruptedException, Failure {
    Map<Contender, Result.Outcome> outcomes =
        new Race(workbench, List.of(Contender.GCC, Contender.AFINA), arguments).run(rounds);
    if (outcomes.get(Contender.GCC) instanceof Result.Timed(double gcc)
        && outcomes.get(Contender.AFINA) instanceof Result.Timed(double tuned)) {
      return new Result.Exactly(tuned / gcc);
    }
    return outcomes.get(Contender.AFINA) instanceof Result.Dropped why
        ? why
        : Result.Dropped.FAILED;
  }

  /** At three times its order, gcc's build of a cubic program takes up to several minutes. */
  private Result.Ratio once(List<String> arguments)
      throws IOException, InterruptedException, Failure {
    Workbench.Run tuned;
    try {
      tuned = workbench.run(Contender.AFINA, arguments);
    } catch (Failure failure) {
      failure.warn();
      return Result.Dropped.FAILED;
    }
    long millis = Math.max(patience.toMillis(), (long) Math.ceil(1000 * tuned.seconds()));
    Optional<Workbench.Run> gcc =
        workbench.runWithin(Duration.ofMillis(millis), Contender.GCC, arguments);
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
