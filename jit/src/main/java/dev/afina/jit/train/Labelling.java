package dev.afina.jit.train;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.train.RunTimes.MethodTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * Section 4.3.3: a method is labelled with every plan that beats the reference by a threshold.
 *
 * @param threshold as a share of the reference's time
 */
public record Labelling(Objective objective, Statistic statistic, double threshold) {
  /** Below this, a method's time is one or two samples, or the jitter of a compiler. */
  private static final double LEAST_SECONDS = 0.002;

  /** What a plan is to lower. */
  public enum Objective {
    RUN,
    RUN_AND_COMPILE
  }

  /** What stands for the calls of a run, and for the runs of a plan. */
  public enum Statistic {
    MEAN,
    MEDIAN
  }

  /** A method that no plan helps gets the default one, or no model could learn to leave it be. */
  List<Example> label(
      String program,
      Map<MethodId, Features> methods,
      Map<Plan, List<RunTimes>> runs,
      Clock clock) {
    List<RunTimes> references = requireNonNull(runs.get(Plan.DEFAULT));
    double whole = typical(references.stream().mapToDouble(RunTimes::seconds));
    List<Example> examples = new ArrayList<>();
    methods.forEach((method, features) -> {
      double reference = cost(method, references, clock);
      if (reference >= LEAST_SECONDS) {
        Map<Plan, Double> gains = new LinkedHashMap<>();
        runs.forEach((plan, times) -> gains.put(plan, 1 - cost(method, times, clock) / reference));
        gains.values().removeIf(gain -> !(gain > 0 && gain >= threshold));
        (gains.isEmpty() ? Map.of(Plan.DEFAULT, 0.0) : gains)
            .forEach((plan, gain) ->
                examples.add(
                    new Example(program, method, features, plan, reference / whole, gain)));
      }
    });
    return examples;
  }

  /** Not a number if no run measured it. A method without samples took no time to speak of. */
  private double cost(MethodId method, List<RunTimes> runs, Clock clock) {
    String name = method.toString();
    return typical(
        runs.stream()
            .filter(run -> clock == Clock.SAMPLES ? !run.failed() : run.methods().containsKey(name))
            .map(run -> run.methods().getOrDefault(name, MethodTime.NONE))
            .mapToDouble(this::cost));
  }

  private double cost(MethodTime time) {
    return (statistic == Statistic.MEAN ? time.byMean() : time.byMedian())
        + (objective == Objective.RUN ? 0 : time.compile());
  }

  private double typical(DoubleStream values) {
    DescriptiveStatistics all = new DescriptiveStatistics(values.toArray());
    return statistic == Statistic.MEAN ? all.getMean() : all.getPercentile(50);
  }
}
