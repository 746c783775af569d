package dev.afina.jit.train;

import dev.afina.bytecode.MethodId;
import dev.afina.exec.trial.Outcome;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.profile.AgentJar;
import dev.afina.jit.profile.AgentReport;
import dev.afina.jit.profile.Profile;
import dev.afina.jit.profile.Recorder;
import dev.afina.jit.train.RunTimes.MethodTime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs a program with all its methods under one plan, and measures each of them. */
final class MethodTimer {
  private static final double LONGEST_RUN_SECONDS = 3600;

  /** A plan that slows a program more than this has nothing to teach. */
  private static final double PATIENCE = 3;

  private static final double SLACK_SECONDS = 2;

  private final JvmRunner runner;
  private final Set<String> classes;
  private final Clock clock;
  private final AgentJar agent;
  private final Outcome plain;
  private final Map<MethodId, Long> calls;

  /** Runs the program once as it is. Its own {@code classes} are those that get the plans. */
  MethodTimer(JvmRunner runner, Set<String> classes, Clock clock, AgentJar agent)
      throws IOException {
    this.runner = runner;
    this.classes = classes;
    this.clock = clock;
    this.agent = agent;
    Path folder = runner.newFolder("counts");
    // No plan changes how often a method is called, so one count serves all runs.
    List<String> counting =
        clock == Clock.SAMPLER ? List.of(agent.option("filter=true", "path=" + folder)) : List.of();
    plain = runner.run(counting, LONGEST_RUN_SECONDS);
    runner.evaluator().requireSound(plain);
    plain.discardOutputs();
    calls = clock == Clock.SAMPLER ? new AgentReport(folder).counts() : Map.of();
  }

  /** The run of the default plan has no {@code reference} to limit it. */
  RunTimes time(Plan plan, Optional<RunTimes> reference) throws IOException {
    Path folder = runner.newFolder("profile");
    Recorder recorder = new Recorder(folder);
    List<String> options = new ArrayList<>(recorder.options(plain.seconds()));
    if (clock != Clock.SAMPLES) {
      String sampling = "sampling=" + (clock == Clock.SAMPLER);
      options.addFirst(agent.option("mode=training", sampling, "path=" + folder));
    }
    double limit =
        reference.map(it -> PATIENCE * it.seconds() + SLACK_SECONDS).orElse(LONGEST_RUN_SECONDS);
    Outcome outcome =
        runner.time(Setup.of(Assignment.uniform(classes, plan)), options, Map.of(), limit);
    Optional<Profile> profile =
        outcome.endings().equals(plain.endings()) ? recorder.take() : Optional.empty();
    return new RunTimes(
        outcome.seconds(),
        profile.isEmpty() ? Map.of() : methodTimes(profile.get(), folder, outcome.seconds()));
  }

  private Map<String, MethodTime> methodTimes(Profile profile, Path folder, double whole)
      throws IOException {
    Map<MethodId, Double> compile = profile.compileSeconds();
    Map<String, MethodTime> times = new HashMap<>();
    if (clock == Clock.SAMPLES) {
      // Time in the JDK's code counts for the method that called it.
      Map<MethodId, Double> run = profile.runSeconds(it -> classes.contains(it.method().owner()));
      Stream.concat(run.keySet().stream(), compile.keySet().stream())
          .filter(method -> classes.contains(method.owner()))
          .forEach(method -> {
            double seconds = run.getOrDefault(method, 0.0);
            times.put(
                method.toString(),
                new MethodTime(seconds, seconds, compile.getOrDefault(method, 0.0)));
          });
    } else {
      AgentReport report = new AgentReport(folder);
      Map<MethodId, Long> counts = clock == Clock.TIMERS ? report.timedCalls() : calls;
      report
          .samples()
          .forEach((method, samples) -> {
            // The counter also sees the calls within a recursion, which no timer does.
            long count = counts.getOrDefault(method, samples.getN());
            times.put(
                method.toString(),
                new MethodTime(
                    Math.min(whole, count * samples.getMean()),
                    Math.min(whole, count * samples.getPercentile(50)),
                    compile.getOrDefault(method, 0.0)));
          });
    }
    return times;
  }
}
