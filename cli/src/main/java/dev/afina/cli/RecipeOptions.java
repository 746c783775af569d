package dev.afina.cli;

import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Recipe;
import dev.afina.layout.bolt.Recipe.BlockOrder;
import dev.afina.layout.bolt.Recipe.FunctionOrder;
import dev.afina.layout.bolt.Recipe.Pass;
import dev.afina.layout.store.Merge;
import dev.afina.layout.store.ProfileStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that make one layout. */
final class RecipeOptions {
  @Option(
      names = "--merge",
      paramLabel = "NAME",
      description = "How the runs are merged: bayes, recent (default) or sum.")
  private Merge merge = Recipe.USUAL.merge();

  @Option(
      names = "--boost",
      negatable = true,
      description = "Give the hot path's edges large counts (default: with bayes).")
  private @Nullable Boolean boost;

  @Option(
      names = "--blocks",
      paramLabel = "ORDER",
      description = "ext-tsp (default), or pettis-hansen (default with --boost).")
  private @Nullable BlockOrder blocks;

  @Option(
      names = "--functions",
      paramLabel = "ORDER",
      description = "cdsort (default), hfsort or pettis-hansen.")
  private FunctionOrder functions = Recipe.USUAL.functions();

  @Option(
      names = "--passes",
      paramLabel = "PASS",
      split = ",",
      description = "Any of calls, switches, warm-split and huge-pages.")
  private List<Pass> passes = new ArrayList<>();

  @Mixin private NetworkOptions network = new NetworkOptions();

  Recipe recipe() {
    boolean boosts = Objects.requireNonNullElse(boost, merge == Merge.BAYES);
    BlockOrder order =
        Objects.requireNonNullElse(blocks, boosts ? BlockOrder.PETTIS_HANSEN : BlockOrder.EXT_TSP);
    return new Recipe(merge, boosts, order, functions, Set.copyOf(passes));
  }

  /** Returns the new binary, in the scratch folder. */
  Path build(Bolt bolt, ProfileStore profiles) throws IOException {
    return recipe().build(bolt, profiles.load(network.weighting()), network.annealing());
  }
}
