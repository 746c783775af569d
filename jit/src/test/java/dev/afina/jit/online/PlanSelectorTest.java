package dev.afina.jit.online;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.bytecode.MethodId;
import dev.afina.jit.Methods;
import dev.afina.jit.learn.Algorithm;
import dev.afina.jit.learn.Example;
import dev.afina.jit.learn.Learner;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.train.TrainingLog;
import dev.afina.tuner.history.HistoryFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The JVM is played by a method whose time depends on its plan. */
final class PlanSelectorTest {
  private static final MethodId METHOD = Methods.id(0);
  private static final Plan BEST = Plan.of(Option.NO_CALLEES);
  private static final Plan PREDICTED = Plan.of(Option.NO_C2);
  private static final Model MODEL =
      Learner.of(Algorithm.KNN).learn(Methods.examples(PREDICTED.with(Option.EARLY), Plan.DEFAULT));

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"BANDIT", "ACTIVE", "BOTH"})
  void trialsFindTheBestPlanAndALaterRunStartsFromIt(Policy policy) {
    try (HistoryFile history = new HistoryFile(folder)) {
      TrialStore first = new TrialStore(new TrainingLog(history, "here"));
      assertThat(play(policy, first, 40, Map.of(BEST, 0.7, PREDICTED, 3.0))).isEqualTo(BEST);
      assertThat(first.examples()).extracting(Example::plan).containsExactly(BEST);

      TrialStore second = new TrialStore(new TrainingLog(history, "here"));
      assertThat(play(policy, second, 2, Map.of())).isEqualTo(BEST);
      assertThat(second.trialCount()).isZero();
    }
  }

  @Test
  void withoutAClearGainTheDefaultStays() {
    try (HistoryFile history = new HistoryFile(folder)) {
      TrialStore trials = new TrialStore(new TrainingLog(history, "here"));

      assertThat(play(Policy.BANDIT, trials, 40, Map.of(BEST, 0.99))).isEqualTo(Plan.DEFAULT);
      assertThat(trials.trialCount()).isGreaterThan(Bandit.ARMS.size());
    }
  }

  @Test
  void theModelGivesWhatARunningJvmCanTakeOfItsPlan() {
    try (HistoryFile history = new HistoryFile(folder)) {
      TrialStore trials = new TrialStore(new TrainingLog(history, "here"));

      assertThat(play(Policy.MODEL, trials, 1, Map.of())).isEqualTo(PREDICTED);
    }
  }

  @Test
  void doubtIsGreatestWhereTheCommitteeDisagrees() {
    Committee committee = new Committee(MODEL, Methods.examples(BEST, Plan.DEFAULT));

    assertThat(committee.uncertainties(Methods.features(50, true)).get(BEST))
        .isGreaterThan(committee.uncertainties(Methods.features(50, false)).get(BEST));
  }

  /** Returns the method's plan at the end. */
  private static Plan play(Policy policy, TrialStore trials, int epochs, Map<Plan, Double> times) {
    PlanSelector selector = new PlanSelector("app", policy, MODEL, trials, _ -> {});
    for (int epoch = 0; epoch < epochs; epoch++) {
      double time = times.getOrDefault(selector.plans().getOrDefault(METHOD, Plan.DEFAULT), 1.0);
      selector.select(
          List.of(new HotMethod(METHOD, 0.5, (long) (1e6 * time), 0, Methods.features(50, true))));
    }
    return selector.plans().getOrDefault(METHOD, Plan.DEFAULT);
  }
}
