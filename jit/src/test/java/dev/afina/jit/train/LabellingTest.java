package dev.afina.jit.train;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.jit.Methods;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.train.Labelling.Objective;
import dev.afina.jit.train.Labelling.Statistic;
import dev.afina.jit.train.RunTimes.MethodTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class LabellingTest {
  private static final Plan CHEAP = Plan.of(Option.NO_C2);
  private static final Plan QUICK = Plan.of(Option.EARLY);
  private static final Plan ERRATIC = Plan.of(Option.LATE);
  private static final Plan FAILING = Plan.of(Option.NO_C1);

  private static final Map<Plan, List<RunTimes>> RUNS =
      Map.of(
          Plan.DEFAULT,
          List.of(run(1, 1)),
          CHEAP,
          List.of(run(1.5, 0.1)),
          QUICK,
          List.of(run(0.9, 1)),
          ERRATIC,
          List.of(run(0.5, 2), run(0.5, 2), run(9, 2)),
          FAILING,
          List.of(new RunTimes(9, Map.of())));

  @Test
  void everyPlanThatPassesTheThresholdIsKept() {
    assertThat(labels(Objective.RUN_AND_COMPILE, Statistic.MEAN, 0.01))
        .containsExactlyInAnyOrder(CHEAP, QUICK);
    assertThat(labels(Objective.RUN_AND_COMPILE, Statistic.MEAN, 0.1)).containsExactly(CHEAP);
  }

  @Test
  void runTimeAloneIgnoresTheCompiler() {
    assertThat(labels(Objective.RUN, Statistic.MEAN, 0.01)).containsExactly(QUICK);
  }

  @Test
  void theMedianIgnoresAnOutlier() {
    assertThat(labels(Objective.RUN, Statistic.MEDIAN, 0.01))
        .containsExactlyInAnyOrder(QUICK, ERRATIC);
  }

  @Test
  void aMethodThatNoPlanHelpsGetsTheDefault() {
    assertThat(labels(Objective.RUN, Statistic.MEAN, 0.5)).containsExactly(Plan.DEFAULT);
  }

  private static RunTimes run(double seconds, double compileSeconds) {
    return new RunTimes(
        4, Map.of(Methods.id(0).toString(), new MethodTime(seconds, seconds, compileSeconds)));
  }

  private static Stream<Plan> labels(Objective objective, Statistic statistic, double threshold) {
    return new Labelling(objective, statistic, threshold)
            .label("app", Map.of(Methods.id(0), Methods.features(20, true)), RUNS, Clock.SAMPLES)
            .stream()
            .map(Example::plan);
  }
}
