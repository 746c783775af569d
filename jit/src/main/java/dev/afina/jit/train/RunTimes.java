package dev.afina.jit.train;

import java.util.Map;

/**
 * What each method took in one run under one plan.
 *
 * @param seconds of the whole run
 * @param methods by their names; empty if the run failed, or took far longer than the reference
 */
public record RunTimes(double seconds, Map<String, MethodTime> methods) {

  /**
   * In seconds, over all calls.
   *
   * @param byMean its run time, taking each call to last the mean of those that were timed
   * @param byMedian the same with their median
   */
  public record MethodTime(double byMean, double byMedian, double compile) {
    static final MethodTime NONE = new MethodTime(0, 0, 0);
  }

  public RunTimes {
    methods = Map.copyOf(methods);
  }

  boolean failed() {
    return methods.isEmpty();
  }
}
