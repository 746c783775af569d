package dev.afina.jit.search;

import dev.afina.jit.plan.Assignment;
import java.util.List;

/**
 * One way to leave the JVM's default on an axis.
 *
 * @param id by which the history knows it; it never changes
 * @param name says what it does
 * @param recordingFlags those under which the archive is recorded
 */
public record Choice(
    Axis axis,
    String id,
    String name,
    List<String> flags,
    Assignment plans,
    Belief belief,
    List<String> recordingFlags) {
  public Choice(
      Axis axis, String id, String name, List<String> flags, Assignment plans, Belief belief) {
    this(axis, id, name, flags, plans, belief, List.of());
  }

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
    recordingFlags = List.copyOf(recordingFlags);
  }

  public static Choice ofPlans(String id, String name, Assignment plans) {
    return new Choice(Axis.COMPILERS, id, name, List.of(), plans, new Belief(0.05, 0.15, 0.02));
  }

  /** Whether an AOT cache must be recorded under it. */
  public boolean shapesProfiles() {
    return !plans.equals(Assignment.NONE) || !recordingFlags.isEmpty();
  }
}
