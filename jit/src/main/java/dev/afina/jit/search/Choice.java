package dev.afina.jit.search;

import dev.afina.jit.plan.Assignment;
import java.util.List;

/**
 * One way to leave the JVM's default on an axis.
 *
 * @param id by which the history knows it; it never changes
 * @param name says what it does
 */
public record Choice(
    Axis axis, String id, String name, List<String> flags, Assignment plans, Belief belief) {
  static final String C1_ONLY = "-XX:TieredStopAtLevel=1";

  /**
   * What is known of a choice before any run, as parts of the run time.
   *
   * @param gain the likely one
   * @param spread its standard deviation from one program to the next
   * @param toll the gain that it must show, for the harm it may do on other inputs
   */
  public record Belief(double gain, double spread, double toll) {}

  public Choice {
    flags = List.copyOf(flags);
  }

  public static Choice ofPlans(String id, String name, Assignment plans) {
    return new Choice(Axis.COMPILERS, id, name, List.of(), plans, new Belief(0.05, 0.15, 0.02));
  }

  public boolean turnsC2Off() {
    return flags.contains(C1_ONLY);
  }
}
