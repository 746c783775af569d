package dev.afina.jit.tune;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.exec.Progress;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.profile.Profile;
import dev.afina.jit.profile.Recorder;
import dev.afina.jit.search.Choice;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;

/** Proposes plans for the program's methods, from one profile of it. */
record PlanProposer(
    JvmRunner runner, Jvm jvm, Model model, DoubleSupplier limit, Progress progress) {
  private static final Set<Option> CAPPING =
      Set.of(Option.NO_C2, Option.NODE_LIMIT, Option.NO_CALLEES, Option.PLAIN_LAYOUT);

  /** For a program that takes about so many {@code seconds} under {@code setup}. */
  Optional<HotMethod.Evidence> profile(Setup setup, double seconds) throws IOException {
    Recorder recorder = new Recorder(runner.newFolder("profile"));
    runner.time(setup, recorder.options(seconds), Map.of(), limit.getAsDouble());
    Optional<Profile> profile = recorder.take();
    if (profile.isEmpty()) {
      progress.refuse(
          "no-profile", "the flight recorder left no profile, so no plans for methods are tried");
      return Optional.empty();
    }
    return Optional.of(new HotMethod.Evidence(profile.get(), predict(profile.get())));
  }

  /**
   * Of the predicted plans, only what leaves a method's peak alone. Nothing can take back a
   * directive once a long run needs C2 after all.
   */
  static Optional<Choice> propose(HotMethod.Evidence evidence) {
    Map<String, Plan> plans = new HashMap<>(evidence.predicted().plans());
    plans.replaceAll((_, plan) -> plan.without(CAPPING));
    return Optional.of(new Assignment(plans, Plan.DEFAULT, List.of()))
        .filter(kept -> !kept.plans().isEmpty())
        .map(kept -> Choice.ofPlans("predicted-plans", "the plans that the model predicts", kept));
  }

  private Assignment predict(Profile profile) throws IOException {
    Map<MethodId, Features> methods =
        jvm.classes(runner.directory()).featuresOf(profile.compileSeconds().keySet());
    Map<MethodId, Plan> plans = new HashMap<>(model.predict(methods));
    // A threshold for each of so many methods would cost more than it gains.
    plans.replaceAll((_, plan) -> plan.directivesOnly());
    return Assignment.of(plans);
  }
}
