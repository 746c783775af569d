package dev.afina.jit.online;

/** How a server chooses plans. */
public enum Policy {
  /** Each hot method gets the model's plan, and nothing is tried. */
  MODEL,
  /** The hottest methods get trials, until a bandit settles on a plan for each. */
  BANDIT,
  /** The methods and plans of which least is known are tried, each once. */
  ACTIVE,
  /** Active learning chooses the methods and the order of their plans, and a bandit settles. */
  BOTH;

  boolean usesActiveLearning() {
    return this == ACTIVE || this == BOTH;
  }

  boolean repeatsPlans() {
    return this == BANDIT || this == BOTH;
  }
}
