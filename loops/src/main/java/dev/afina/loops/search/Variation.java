package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.trial.Trial;
import dev.afina.tuner.compare.Comparison;
import java.io.IOException;

/** What varies by itself in the original's output. The original runs only if that must be known. */
final class Variation {
  private static final int MOST_RUNS = 3;

  /** Runs after the first must leave time to confirm a winner. */
  private static final int ROOM_IN_RUNS = 5;

  private final Lab lab;
  private final Profile profile;
  private final Threading threading;
  private final BudgetPlanner timetable;
  private final Comparison comparison;
  private int runs;

  Variation(Lab lab, Profile profile, Threading threading, BudgetPlanner timetable) {
    this.lab = lab;
    this.profile = profile;
    this.threading = threading;
    this.timetable = timetable;
    comparison = new Comparison(threading.processes() > 1);
  }

  Comparison comparison() {
    return comparison;
  }

  boolean isUnexplored() {
    return runs == 0;
  }

  boolean mayRunAgain() {
    return runs < MOST_RUNS && timetable.remaining() > ROOM_IN_RUNS * profile.seconds();
  }

  /** Runs the real build as a confirmation would, and masks what differs from the profile. */
  Outcome learnFromFreshRun() throws IOException {
    Trial trial = lab.trial(lab.program().original(), threading.bound(), timetable.remaining());
    Outcome fresh = lab.executor().run(trial.keepingOutput());
    if (fresh.ranOutOfTime()) {
      throw NoWinner.outOfTime("check the results");
    }
    runs++;
    comparison.learn(profile.run().outcome(), fresh);
    return fresh;
  }
}
