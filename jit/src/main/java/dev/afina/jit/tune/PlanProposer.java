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
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes plans for the program's methods, from one profile of it. */
record PlanProposer(
    JvmRunner runner, Jvm jvm, Model model, DoubleSupplier limit, Progress progress) {
  private static final Plan STAY_IN_C1 = Plan.of(Option.NO_C2);

  /** A method that C2 never took keeps its chance if it has this share of the samples. */
  private static final double WARM_SHARE = 0.002;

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

  static List<Choice> propose(HotMethod.Evidence evidence) {
    return Stream.of(
            Choice.ofPlans(
                "c2-repays-half",
                "C2 only where it repays half its time",
                derive(evidence.profile(), 0.5)),
            Choice.ofPlans(
                "c2-repays-twice",
                "C2 only where it repays twice its time",
                derive(evidence.profile(), 2)),
            Choice.ofPlans(
                "predicted-plans", "the plans that the model predicts", evidence.predicted()))
        .filter(choice -> !choice.plans().equals(Assignment.NONE))
        .toList();
  }

  /**
   * Keeps from C2 each method whose own code runs for less than {@code ratio} times what C2 spent
   * on it. A method that this run never compiled keeps the default, as another input may make it
   * hot.
   */
  static Assignment derive(Profile profile, double ratio) {
    Map<MethodId, Double> run = profile.runSeconds(frame -> !frame.inlined());
    Map<MethodId, Double> c2 = profile.c2Seconds();
    double warm = WARM_SHARE * profile.stacks().size() * profile.period();
    return Assignment.of(
        profile.compileSeconds().keySet().stream()
            .filter(method -> !method.owner().startsWith("jdk/jfr/"))
            .filter(method ->
                run.getOrDefault(method, 0.0)
                    < (c2.containsKey(method) ? ratio * c2.get(method) : warm))
            .collect(Collectors.toMap(method -> method, _ -> STAY_IN_C1)));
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
