package dev.afina.layout.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A value, 0 or 1, for each variable of a noisy-OR network, and how probable that is. */
final class NoisyOrState {
  /**
   * The chance that a block runs without a parent. Without it, a random state could not improve.
   */
  private static final double LEAK = Network.LEAST;

  /** A product of odds above this is moved into the logarithm, before it can overflow. */
  private static final double LARGE = 1e100;

  /** The arcs of variable v are those from {@code firstArc[v]} up to {@code firstArc[v + 1]}. */
  private final int[] firstArc;

  private final int[] child;

  /** For each arc, 1 − p and its logarithm. */
  private final double[] miss;

  private final double[] logMiss;
  private final boolean[] on;

  /**
   * For each variable, the probability that it is 0 given its parents, and the logarithm of that.
   */
  private final double[] off;

  private final double[] logOff;

  /** All variables start at 0. */
  NoisyOrState(Dag dag) {
    firstArc = new int[dag.size() + 1];
    List<Dag.Link> links = new ArrayList<>();
    for (int variable = 0; variable < dag.size(); variable++) {
      links.addAll(dag.childrenOf(variable));
      firstArc[variable + 1] = links.size();
    }
    child = links.stream().mapToInt(Dag.Link::child).toArray();
    miss = links.stream().mapToDouble(link -> 1 - link.probability()).toArray();
    logMiss = Arrays.stream(miss).map(Math::log).toArray();
    on = new boolean[dag.size()];
    off = new double[dag.size()];
    logOff = new double[dag.size()];
    Arrays.fill(off, 1 - LEAK);
    Arrays.fill(logOff, Math.log(1 - LEAK));
  }

  boolean isOn(int variable) {
    return on[variable];
  }

  void set(int variable, boolean value) {
    if (on[variable] != value) {
      on[variable] = value;
      for (int arc = firstArc[variable]; arc < firstArc[variable + 1]; arc++) {
        logOff[child[arc]] += value ? logMiss[arc] : -logMiss[arc];
        // A product is cheaper, unless many parents have taken it out of the range of a double.
        double before = off[child[arc]];
        off[child[arc]] =
            before > 1 / LARGE
                ? before * (value ? miss[arc] : 1 / miss[arc])
                : Math.exp(logOff[child[arc]]);
      }
    }
  }

  /** Equation 4.2: P(X = 1 | its parents) = 1 − ∏(1 − pᵢ), over the parents that are 1. */
  double probabilityOfOn(int variable) {
    return 1 - off[variable];
  }

  /** Equation 4.1 at T = 1, as the logarithm of its value for X = 1 over that for X = 0. */
  double logOdds(int variable) {
    double logarithm = -logOff[variable];
    double odds = probabilityOfOn(variable);
    for (int arc = firstArc[variable]; arc < firstArc[variable + 1]; arc++) {
      if (on[child[arc]]) {
        double offWithout = on[variable] ? off[child[arc]] / miss[arc] : off[child[arc]];
        odds *= (1 - offWithout * miss[arc]) / (1 - offWithout);
      } else {
        logarithm += logMiss[arc];
      }
      if (odds > LARGE) {
        logarithm += Math.log(odds);
        odds = 1;
      }
    }
    return logarithm + Math.log(odds);
  }
}
