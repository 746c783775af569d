package dev.afina.layout.store;

import dev.afina.layout.network.Annealing;
import dev.afina.layout.network.FlowGraph;
import dev.afina.layout.network.HotPath;
import dev.afina.layout.network.MeanTime;
import dev.afina.layout.network.Network;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.Renumbering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Some runs of a program, merged. Its size depends on the program, and not on their number.
 *
 * @param sum has the same shapes as {@code recent}
 * @param latest at most {@value #LISTED_RUNS} of them
 */
public record MergedProfile(
    Profile sum, Profile recent, Network network, MeanTime meanTime, List<Entry> latest) {
  public static final MergedProfile NONE =
      new MergedProfile(Profile.EMPTY, Profile.EMPTY, Network.EMPTY, MeanTime.NONE, List.of());

  private static final int LISTED_RUNS = 100;

  /** Low enough that a workload which comes back after ten runs is still laid out as warm. */
  private static final double RECENCY = 0.3;

  private static final double RECENT_TOTAL = 1e12;

  /**
   * What is remembered of one run.
   *
   * @param number from 1
   * @param weight its α
   */
  public record Entry(long number, String label, double seconds, double weight) {}

  public MergedProfile {
    latest = List.copyOf(latest);
  }

  public long runCount() {
    return latest.isEmpty() ? 0 : latest.getLast().number();
  }

  /** Adds a run. An earlier function is forgotten unless it still {@code exists}. */
  public MergedProfile joinedBy(Recording run, Weighting weighting, Predicate<String> exists) {
    Profile fresh = run.profile();
    Renumbering renumbering = new Renumbering(sum.shapes(), fresh, exists);
    double seconds = run.seconds().orElse(meanTime.seconds());
    double alpha = meanTime.weightOf(seconds, weighting.alpha0(), weighting.gamma());
    // The first runs count alike, so that the very first does not outweigh them.
    double recency = Math.max(RECENCY, 1.0 / (runCount() + 1));
    List<Entry> entries =
        new ArrayList<>(latest.subList(latest.size() < LISTED_RUNS ? 0 : 1, latest.size()));
    entries.add(new Entry(runCount() + 1, run.label(), seconds, alpha));
    return new MergedProfile(
        renumbering.apply(sum).plus(1, fresh, 1),
        renumbering.apply(recent).plus(1 - recency, fresh, recency * RECENT_TOTAL / fresh.total()),
        network
            .renumbered(renumbering)
            .joinedBy(new FlowGraph(fresh).network(), alpha, weighting.epsilon()),
        meanTime.after(seconds, alpha),
        entries);
  }

  /** The network has no counts, so block frequencies come from the recent profile. */
  public Profile profile(Merge merge) {
    return switch (merge) {
      case SUM -> sum;
      case RECENT -> recent;
      case BAYES -> recent.with(new FlowGraph(recent).sharedAsIn(network));
    };
  }

  public HotPath hotPath(Merge merge, Annealing annealing) {
    return HotPath.of(
        merge == Merge.BAYES ? network : new FlowGraph(profile(merge)).network(), annealing);
  }
}
