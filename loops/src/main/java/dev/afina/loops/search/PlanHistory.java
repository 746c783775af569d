package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.Digest;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Plan;
import dev.afina.tuner.history.Cost;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Priorities;
import dev.afina.tuner.history.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * What the history knows of one nest's plans, and what it is told of them. Nests on several threads
 * share one history.
 */
final class PlanHistory {
  private final History history;
  private final Subject subject;
  private final double trialSeconds;
  private final Map<Plan, Cost> costs = new HashMap<>();

  /** A trial of any plan takes about {@code trialSeconds}. */
  PlanHistory(History history, Subject subject, double trialSeconds) {
    this.history = history;
    this.subject = subject;
    this.trialSeconds = trialSeconds;
  }

  /** The subject that {@code nest} is to the history. */
  static Subject subject(ProbedNest nest, String signature, Machine machine, LoopContext loops) {
    List<String> facts = new ArrayList<>();
    facts.addAll(
        List.of(
            nest.source().file().text(),
            nest.site().origin().line() + "-" + nest.site().lastLine(),
            machine.toString()));
    facts.addAll(nest.source().compilation().compiler());
    nest.source().compilation().flags().stream()
        .filter(flag -> !flag.contains("/"))
        .forEach(facts::add);
    loops.program().workload().runs().forEach(run -> facts.add(run.command()));
    if (!loops.options().reassociate()) {
      return new Subject(Digest.of(facts), signature);
    }
    // What wins by reassociating is no guide to a search that may not.
    facts.add("reassociating");
    return new Subject(Digest.of(facts), signature + " reassociating");
  }

  /** The best plan for this nest, and then the best for each of a few similar ones. */
  List<Plan> winners() {
    return parse(locked(() -> history.winners(subject)));
  }

  /** The plans that an earlier run has tried on this very nest, best first. */
  List<Plan> attempted() {
    return parse(locked(() -> history.attempted(subject)));
  }

  private <T> T locked(Supplier<T> question) {
    synchronized (history) {
      return question.get();
    }
  }

  private static List<Plan> parse(List<String> plans) {
    return plans.stream().flatMap(text -> Plan.parse(text).stream()).toList();
  }

  /** The {@code plans} by the gain that they promise for each second, or else as they come. */
  List<Plan> prioritized(List<Plan> plans) {
    return Priorities.order(
        plans, plan -> locked(() -> history.experience(subject, plan.encode())), trialSeconds);
  }

  void computed(Plan plan, double seconds) {
    costs.put(plan, new Cost(seconds, 0));
  }

  /** The slowest build counts, since a second one may find its objects made. */
  void compiled(Plan plan, double seconds) {
    costs.computeIfPresent(
        plan,
        (_, cost) -> new Cost(cost.computeSeconds(), Math.max(cost.compileSeconds(), seconds)));
  }

  /** Notes that {@code plan} was refused, or gave code that another had given. */
  void fruitless(Plan plan) {
    learn(plan, OptionalDouble.of(1));
  }

  /** Notes how {@code plan} did; a {@code speedup} of 0 says that it failed. */
  void tried(Plan plan, double speedup) {
    synchronized (history) {
      history.recordAttempt(subject, plan.encode(), speedup);
    }
    learn(plan, OptionalDouble.of(speedup));
  }

  /** Notes a plan that was stopped behind a head start, which says little of what it gains. */
  void outrun(Plan plan, double speedup) {
    synchronized (history) {
      history.recordAttempt(subject, plan.encode(), speedup);
    }
    learn(plan, OptionalDouble.empty());
  }

  private void learn(Plan plan, OptionalDouble speedup) {
    synchronized (history) {
      history.recordExperience(subject, plan.encode(), requireNonNull(costs.get(plan)), speedup);
    }
  }
}
