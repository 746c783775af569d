package dev.afina.loops.search;

import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Version;
import dev.afina.polyhedral.Optimizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The nests that are being tuned, hottest first. It owns their optimizers. */
final class HotNests implements AutoCloseable {
  /** A change that saves less than this share of the tuned run is not worth its code. */
  private static final double WORTH_KEEPING = 0.01;

  private final List<Optimizer> optimizers = new ArrayList<>();
  private final List<HotNest> nests = new ArrayList<>();

  /** Keeps {@code optimizer} open until this is closed. */
  Optimizer own(Optimizer optimizer) {
    optimizers.add(optimizer);
    return optimizer;
  }

  void add(HotNest nest) {
    nests.add(nest);
  }

  List<HotNest> all() {
    return List.copyOf(nests);
  }

  /** The run time with every nest's winner, as a share of the original's. */
  double predictedShare() {
    double floor = nests.stream().mapToDouble(nest -> nest.shareWith(nest.winner())).sum();
    return Math.max(
        floor, 1 - nests.stream().mapToDouble(nest -> nest.savingWith(nest.winner())).sum());
  }

  /** The nests that are to change, with what takes their place. */
  Map<HotNest, NestVersion> winners() {
    Map<HotNest, NestVersion> winners = new LinkedHashMap<>();
    for (HotNest nest : nests) {
      if (nest.savingWith(nest.winner()) >= WORTH_KEEPING * predictedShare()) {
        winners.put(nest, nest.winner());
      }
    }
    return winners;
  }

  List<ProbedNest> probedNests() {
    return nests.stream().map(HotNest::nest).toList();
  }

  /** The program with a probe on each hot nest, and {@code versions} in place of some of them. */
  Configuration probed(LoopContext loops, BuildMode mode, Map<HotNest, NestVersion> versions) {
    Map<ProbedNest, Edit> edits = new HashMap<>();
    for (HotNest hot : nests) {
      Optional<Version> version = versions.getOrDefault(hot, new NestVersion.Original()).version();
      edits.put(
          hot.nest(),
          hot.nest().probed(version, mode == BuildMode.STRICT ? hot.footprint() : List.of()));
    }
    return loops.edited(mode, edits);
  }

  /** Closes the optimizers, and leaves no nest. */
  @Override
  public void close() {
    optimizers.forEach(Optimizer::close);
    optimizers.clear();
    nests.clear();
  }
}
