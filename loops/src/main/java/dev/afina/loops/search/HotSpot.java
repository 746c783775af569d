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

  /** As a line of the summary. */
  String summary() {
    String place = "%s:%d (%.0f%% of the run): ".formatted(file, line, 100 * share);
    return place
        + (changed()
            ? "%.1fx%s, %s"
                .formatted(speedup, reassociated ? " (reassociated)" : "", String.join("; ", done))
            : "left alone, with %d %s tried"
                .formatted(tried, tried == 1 ? "candidate" : "candidates"));
  }

  public boolean changed() {
    return !done.isEmpty();
  }
}
