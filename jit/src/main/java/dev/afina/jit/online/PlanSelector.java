package dev.afina.jit.online;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;

/**
 * Decides, epoch by epoch, under which plans one JVM's hot methods run.
 *
 * <p>Trials go in step: all plans change at once, an epoch passes while the JIT catches up, and the
 * next one is measured. Otherwise one method's recompilation would spoil another's timing.
 */
final class PlanSelector {
  private static final int METHODS_AT_ONCE = 3;
  private static final double LEAST_SHARE = 0.02;

  /** A shorter call's time is mostly the timer's overhead, and it is inlined anyway. */
  private static final long LEAST_CALL_NANOS = 500;

  private final String program;
  private final Policy policy;
  private final Model model;
  private final TrialStore trials;
  private final Consumer<String> notes;
  private final Map<MethodId, MethodTrials> underTrial = new LinkedHashMap<>();
  private final Set<MethodId> settled = new HashSet<>();
  private final Map<MethodId, Plan> plans = new HashMap<>();

  /** The first epoch is the program's start, in which no time is typical. */
  private boolean catchingUp = true;

  PlanSelector(
      String program, Policy policy, Model model, TrialStore trials, Consumer<String> notes) {
    this.program = program;
    this.policy = policy;
    this.model = model;
    this.trials = trials;
    this.notes = notes;
  }

  /** The plan of each method that has had one. */
  Map<MethodId, Plan> plans() {
    return plans;
  }

  /** Returns the methods that are to be compiled again. Only reported ones can be. */
  List<MethodId> select(List<HotMethod> reports) {
    List<HotMethod> open = reports.stream().filter(it -> !settled.contains(it.id())).toList();
    List<MethodId> changed = new ArrayList<>();
    if (policy == Policy.MODEL) {
      open.forEach(it -> settle(it.id(), model.predict(it.features()).directivesOnly(), changed));
      return changed;
    }
    open.forEach(report ->
        Optional.ofNullable(underTrial.get(report.id())).ifPresent(it -> it.observe(report)));
    if (!catchingUp) {
      step(open, changed);
    }
    catchingUp = !changed.isEmpty();
    return changed;
  }

  private void step(List<HotMethod> open, List<MethodId> changed) {
    for (HotMethod report : open) {
      MethodTrials method = underTrial.get(report.id());
      if (method != null && report.callNanos() > 0) {
        trials.record(program, method.first(), method.conclude(report), method.bandit());
      } else if (method != null) {
        // The method no longer runs. If it runs again, it must not get a plan that was on trial.
        underTrial.remove(report.id());
        assign(report.id(), Plan.DEFAULT, changed);
      }
    }
    ToDoubleBiFunction<HotMethod, Plan> priority = priority();
    open.stream()
        .filter(it -> !underTrial.containsKey(it.id()) && !changed.contains(it.id()))
        .filter(it -> it.share() >= LEAST_SHARE && it.callNanos() >= LEAST_CALL_NANOS)
        .sorted(Comparator.comparingDouble(it -> -it.share() * greatest(priority, it)))
        .limit(
            Math.max(
                0,
                METHODS_AT_ONCE
                    - open.stream().filter(it -> underTrial.containsKey(it.id())).count()))
        .toList()
        .forEach(report ->
            underTrial.put(report.id(), new MethodTrials(report, trials.bandit(program, report))));
    for (HotMethod report : open) {
      Optional.ofNullable(underTrial.get(report.id()))
          .ifPresent(it -> advance(it, priority, changed));
    }
  }

  /** How much a trial would teach. The committee is retrained to include the latest trials. */
  private ToDoubleBiFunction<HotMethod, Plan> priority() {
    if (!policy.usesActiveLearning()) {
      return (_, _) -> 1;
    }
    Committee committee = new Committee(model, trials.examples());
    Map<Features, Map<Plan, Double>> known = new HashMap<>();
    return (method, arm) ->
        known.computeIfAbsent(method.features(), committee::uncertainties).getOrDefault(arm, 0.0);
  }

  private static double greatest(ToDoubleBiFunction<HotMethod, Plan> priority, HotMethod method) {
    return Bandit.ARMS.stream()
        .mapToDouble(arm -> priority.applyAsDouble(method, arm))
        .max()
        .orElseThrow();
  }

  private void advance(
      MethodTrials method, ToDoubleBiFunction<HotMethod, Plan> priority, List<MethodId> changed) {
    MethodId id = method.first().id();
    Optional<Plan> next =
        method.bandit().untried().stream()
            .max(Comparator.comparingDouble(arm -> priority.applyAsDouble(method.first(), arm)))
            .or(() -> method.bandit().mostPromising().filter(_ -> policy.repeatsPlans()));
    if (next.isPresent()) {
      notes.accept("%s: trying %s".formatted(id, next.get()));
      method.begin(next.get());
      // Even the same plan is compiled again, so that each pull pays for its compilation.
      plans.put(id, next.get());
      changed.add(id);
    } else {
      underTrial.remove(id);
      settle(id, method.bandit().winners().getFirst(), changed);
    }
  }

  private void settle(MethodId method, Plan plan, List<MethodId> changed) {
    notes.accept("%s: settled on %s".formatted(method, plan));
    settled.add(method);
    assign(method, plan, changed);
  }

  private void assign(MethodId method, Plan plan, List<MethodId> changed) {
    if (!plans.getOrDefault(method, Plan.DEFAULT).equals(plan)) {
      plans.put(method, plan);
      changed.add(method);
    }
  }
}
