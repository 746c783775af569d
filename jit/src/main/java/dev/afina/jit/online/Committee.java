package dev.afina.jit.online;

import dev.afina.bytecode.Features;
import dev.afina.jit.learn.Algorithm;
import dev.afina.jit.learn.Example;
import dev.afina.jit.learn.Learner;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Pool-based active learning by committee (Settles, 2012). Models are trained on random halves of
 * the rows, and their disagreement measures the uncertainty.
 */
final class Committee {
  private static final int MEMBERS = 7;
  private static final Learner MEMBER =
      new Learner(Algorithm.KNN, Map.of("k", 5.0), Features.NAMES);

  private final List<Model> committee = new ArrayList<>();

  /** The {@code given} model is always a member, so that there is a vote from the start. */
  Committee(Model given, List<Example> examples) {
    committee.add(given);
    Random random = new Random(0);
    for (int member = 0; member < MEMBERS; member++) {
      List<Example> half =
          Example.byMethod(examples).stream()
              .filter(_ -> random.nextBoolean())
              .flatMap(List::stream)
              .toList();
      if (!half.isEmpty()) {
        committee.add(MEMBER.learn(half));
      }
    }
  }

  /** For each arm, how uncertain it is that the arm suits the method, from 0 to 1. */
  Map<Plan, Double> uncertainties(Features method) {
    List<Plan> votes = committee.stream().map(it -> it.predict(method).directivesOnly()).toList();
    Map<Plan, Double> uncertainties = new HashMap<>();
    for (Plan arm : Bandit.ARMS) {
      // Laplace's rule of succession leaves some doubt after any number of votes.
      double support = (Collections.frequency(votes, arm) + 1.0) / (votes.size() + 2);
      uncertainties.put(arm, 4 * support * (1 - support));
    }
    return uncertainties;
  }
}
