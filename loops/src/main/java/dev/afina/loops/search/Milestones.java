package dev.afina.loops.search;

import dev.afina.tuner.result.Milestone;
import java.util.ArrayList;
import java.util.List;

/** Adds up the gains of single nests to the speed-up of the program, moment by moment. */
final class Milestones {
  /**
   * The gains of one nest, in any order.
   *
   * @param share of the original's run time
   */
  record Nest(double share, List<Milestone> gains) {
    double shareAt(double seconds) {
      return share
          / gains.stream()
              .filter(gain -> gain.seconds() <= seconds)
              .mapToDouble(Milestone::speedup)
              .max()
              .orElse(1);
    }
  }

  private Milestones() {}

  static List<Milestone> of(List<Nest> nests) {
    double rest = Math.max(0, 1 - nests.stream().mapToDouble(Nest::share).sum());
    List<Double> moments =
        nests.stream()
            .flatMap(nest -> nest.gains().stream())
            .map(Milestone::seconds)
            .sorted()
            .toList();
    List<Milestone> milestones = new ArrayList<>();
    double best = 1;
    for (double moment : moments) {
      double speedup = 1 / (rest + nests.stream().mapToDouble(nest -> nest.shareAt(moment)).sum());
      if (speedup > best) {
        best = speedup;
        milestones.add(new Milestone(moment, speedup));
      }
    }
    return milestones;
  }
}
