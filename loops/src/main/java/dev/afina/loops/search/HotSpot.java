package dev.afina.loops.search;

import java.util.List;

/**
 * A place where the program spends its time.
 *
 * @param share of the original's run time, from 0 to 1
 * @param tried how many candidates were tried on it
 * @param done what the winner does to it, as short phrases; empty if it is left alone
 * @param speedup of this place alone, as the search measured it
 * @param reassociated whether the winner takes a real sum or product in another order
 */
public record HotSpot(
    String file,
    int line,
    double share,
    int tried,
    List<String> done,
    double speedup,
    boolean reassociated) {

  public HotSpot {
    done = List.copyOf(done);
  }

  /** As a line of the summary, for one that has changed. */
  String summary() {
    return "%s:%d (%.0f%% of the run): %s".formatted(file, line, 100 * share, gain());
  }

  /** Its speed-up, and what brought it. */
  String gain() {
    return (speedup < 2 ? "%.2fx%s, %s" : "%.1fx%s, %s")
        .formatted(speedup, reassociated ? " (reassociated)" : "", String.join("; ", done));
  }

  public boolean changed() {
    return !done.isEmpty();
  }
}
