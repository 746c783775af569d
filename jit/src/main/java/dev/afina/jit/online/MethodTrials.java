package dev.afina.jit.online;

import dev.afina.jit.online.Bandit.Pull;
import dev.afina.jit.plan.Plan;

/** The trials of one method in one running JVM. */
final class MethodTrials {
  /** Compile time is spread over this much of the program's run. */
  private static final double HORIZON_NANOS = 60e9;

  private final HotMethod first;
  private Bandit bandit;
  private Plan plan = Plan.DEFAULT;
  private long compileNanos;

  /** The {@code first} report is from before any trial. */
  MethodTrials(HotMethod first, Bandit bandit) {
    this.first = first;
    this.bandit = bandit;
  }

  HotMethod first() {
    return first;
  }

  Bandit bandit() {
    return bandit;
  }

  void begin(Plan next) {
    plan = next;
    compileNanos = 0;
  }

  void observe(HotMethod report) {
    compileNanos += report.compileNanos();
  }

  /** Ends the trial with a report from after the method was compiled again. */
  Pull conclude(HotMethod report) {
    double run = (double) report.callNanos() / first.callNanos();
    Pull pull = new Pull(plan, Math.log(run + compileNanos / (first.share() * HORIZON_NANOS)));
    bandit = bandit.after(pull);
    return pull;
  }
}
