package dev.afina.loops.search;

import java.util.List;
import java.util.OptionalLong;

/** What the races so far have shown of the calls of one nest. */
final class CallPattern {
  private RaceMethod method = RaceMethod.FIRST;
  private boolean known;
  private boolean refusesSnapshots;
  private long firstEntry = Long.MAX_VALUE;
  private List<Double> originalSecondsByRun = List.of();

  RaceMethod method() {
    return method;
  }

  boolean isKnown() {
    return known;
  }

  /** In nanoseconds from the start of the program. */
  long firstEntry() {
    return firstEntry;
  }

  /** Learns from a {@code run} that has ended well, or because its races were decided. */
  void learn(ProbedRun run, ProbedNest nest) {
    ProbeReading reading = run.of(nest);
    if (reading.lanes() == 0) {
      return;
    }
    long entry = reading.firstEntry() - run.start();
    firstEntry = known ? firstEntry : entry;
    known = true;
    if (method instanceof RaceMethod.Interleaved interleaved) {
      method =
          interleaved.after(
              reading.race().classes(),
              run.stoppedEarly() || reading.lanes() > 1
                  ? OptionalLong.empty()
                  : OptionalLong.of(reading.calls()),
              run.concurrency(nest) == 1 && !refusesSnapshots,
              entry / 1e9 > run.outcome().seconds() / 2);
    } else if (reading.race().snapshots() == RaceReading.Snapshots.REFUSED) {
      refuseSnapshots();
    }
  }

  void refuseSnapshots() {
    refusesSnapshots = true;
    if (method instanceof RaceMethod.Snapshots snapshots) {
      method = snapshots.fallback();
    }
  }

  /** Empty until the original has made all the calls of a trial. */
  List<Double> originalSecondsByRun() {
    return originalSecondsByRun;
  }

  void noteOriginal(List<Double> secondsByRun) {
    originalSecondsByRun = List.copyOf(secondsByRun);
  }
}
