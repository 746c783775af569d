package dev.afina.exec.runner;

import dev.afina.exec.Host;
import dev.afina.exec.process.Ending;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/**
 * Runs nothing, and answers with recorded times, so that a search can be tested without a clock.
 */
public final class ReplayRunner implements Runner {
  private final Function<Configuration, List<Double>> recordedSeconds;
  private final Function<Configuration, Profile> recordedProfile;
  private final double buildSeconds;
  private final DoubleConsumer advanceClock;
  private final Map<Configuration, Integer> runs = new HashMap<>();
  private final Set<Configuration> built = new HashSet<>(Set.of(Configuration.ORIGINAL));

  /** The times of each configuration are dealt out in turn, and then again from the first. */
  public ReplayRunner(
      Function<Configuration, List<Double>> recordedSeconds,
      double buildSeconds,
      DoubleConsumer advanceClock) {
    this(recordedSeconds, _ -> Profile.NONE, buildSeconds, advanceClock);
  }

  /** One that also answers a sampled trial with a recorded profile. */
  public ReplayRunner(
      Function<Configuration, List<Double>> recordedSeconds,
      Function<Configuration, Profile> recordedProfile,
      double buildSeconds,
      DoubleConsumer advanceClock) {
    this.recordedProfile = recordedProfile;
    this.recordedSeconds = recordedSeconds;
    this.buildSeconds = buildSeconds;
    this.advanceClock = advanceClock;
  }

  @Override
  public Host host() {
    return new Host("replay", 1, "replay");
  }

  @Override
  public Processor processor() {
    return new Processor(32, 16, 32 << 10, 512 << 10);
  }

  @Override
  public Level level() {
    return Level.UNCONFINED;
  }

  @Override
  public Path newFolder(String purpose) throws IOException {
    throw new IOException("a replay has no folders");
  }

  @Override
  public Path executableOf(Configuration configuration) throws IOException {
    throw new IOException("a replay has no executable");
  }

  @Override
  public List<Build> build(List<Configuration> configurations, double limitSeconds) {
    return configurations.stream().map(each -> build(each.compiled(), limitSeconds)).toList();
  }

  private Build build(Configuration compiled, double limitSeconds) {
    if (!built.contains(compiled)) {
      advanceClock.accept(Math.min(buildSeconds, limitSeconds));
      if (buildSeconds > limitSeconds) {
        return new Build.Failed(Ending.OUT_OF_TIME, "");
      }
      built.add(compiled);
    }
    return new Build.Made(buildSeconds);
  }

  @Override
  public Outcome run(Trial trial) {
    List<Double> times = recordedSeconds.apply(trial.configuration());
    int turn = runs.merge(trial.configuration(), 1, Integer::sum) - 1;
    double recorded = times.get(turn % times.size());
    double seconds = Math.min(recorded, trial.limitSeconds());
    advanceClock.accept(seconds);
    return Outcome.silent(recorded > seconds ? Ending.OUT_OF_TIME : Ending.SUCCESS, seconds)
        .with(trial.sampled() ? recordedProfile.apply(trial.configuration()) : Profile.NONE);
  }
}
