package dev.afina.layout.tune;

import dev.afina.exec.BadInput;
import dev.afina.exec.trial.Configuration;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Recipe;
import dev.afina.layout.bolt.Recipe.BlockOrder;
import dev.afina.layout.bolt.Recipe.FunctionOrder;
import dev.afina.layout.bolt.Recipe.Pass;
import dev.afina.layout.network.Annealing;
import dev.afina.layout.store.HotFunction;
import dev.afina.layout.store.Merge;
import dev.afina.layout.store.MergedProfile;
import dev.afina.tuner.Candidate;
import dev.afina.tuner.Findings;
import dev.afina.tuner.RaceSearch;
import dev.afina.tuner.SearchContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Has BOLT make one layout after another, and races them. */
final class LayoutSearch extends RaceSearch<LayoutSearch.Layout> {
  private static final int LISTED_FUNCTIONS = 16;

  /** The likeliest winners first, since the budget may not reach the rest. */
  private static final List<Recipe> RECIPES =
      List.of(
          Recipe.USUAL,
          Recipe.USUAL.with(Pass.CALLS, Pass.HUGE_PAGES),
          Recipe.USUAL.with(Pass.CALLS),
          Recipe.USUAL.with(Pass.CALLS, Pass.SWITCHES),
          Recipe.USUAL.with(Pass.CALLS, Pass.WARM_SPLIT),
          new Recipe(Merge.SUM, false, BlockOrder.EXT_TSP, FunctionOrder.CDSORT, Set.of()),
          new Recipe(Merge.BAYES, false, BlockOrder.EXT_TSP, FunctionOrder.HFSORT, Set.of()),
          new Recipe(
              Merge.RECENT, false, BlockOrder.PETTIS_HANSEN, FunctionOrder.PETTIS_HANSEN, Set.of()),
          new Recipe(Merge.BAYES, true, BlockOrder.PETTIS_HANSEN, FunctionOrder.CDSORT, Set.of()),
          new Recipe(Merge.RECENT, true, BlockOrder.PETTIS_HANSEN, FunctionOrder.CDSORT, Set.of()));

  /** The base, linked with relocations and laid out by {@code recipe}. */
  record Layout(Recipe recipe, Configuration configuration) implements Candidate {
    @Override
    public String description() {
      return recipe.toString();
    }

    @Override
    public List<String> flags() {
      return recipe.options();
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return configuration;
    }
  }

  private final SearchContext context;
  private final Configuration linked;
  private final Bolt bolt;
  private final MergedProfile profile;
  private final List<HotFunction> functions;
  private final Deque<Recipe> untried = new ArrayDeque<>(RECIPES);

  LayoutSearch(SearchContext context, Configuration linked, Bolt bolt, MergedProfile profile)
      throws IOException {
    super(context, Rule.FASTEST);
    this.context = context;
    this.linked = linked;
    this.bolt = bolt;
    this.profile = profile;
    functions =
        HotFunction.allIn(profile, Annealing.USUAL).stream().limit(LISTED_FUNCTIONS).toList();
  }

  /** Moves {@code binary} to where every trial can see it. */
  static Path shared(Path binary, SearchContext context) throws IOException {
    return Files.move(binary, context.runner().newFolder("layout").resolve(binary.getFileName()));
  }

  @Override
  protected List<Layout> propose() throws IOException {
    while (!untried.isEmpty()) {
      Recipe recipe = untried.remove();
      context.progress().step("building: " + recipe);
      try {
        return List.of(
            new Layout(
                recipe,
                linked.withExecutable(
                    shared(recipe.build(bolt, profile, Annealing.USUAL), context))));
      } catch (BadInput failure) {
        if (recipe.equals(Recipe.USUAL)) {
          throw failure;
        }
        context
            .progress()
            .refuse("candidate-not-built", "not " + recipe + ", since " + failure.getMessage());
      }
    }
    return List.of();
  }

  @Override
  public Findings findings(Optional<Layout> winner) throws IOException {
    if (winner.isPresent() && context.program().observedBuild().isPresent()) {
      Recipe recipe = winner.get().recipe();
      StoredLayout.keepBeside(
          Path.of(Objects.requireNonNull(winner.get().configuration().executable())),
          bolt.program().file(),
          recipe.profileFrom(profile, Annealing.USUAL),
          recipe.options());
    }
    return super.findings(winner)
        .with(
            Map.of(
                "functions",
                functions,
                "history",
                profile.latest(),
                "tools",
                Map.of("bolt", bolt.tool().toString())),
            List.of("To strip it, use llvm-strip. GNU strip breaks it."));
  }
}
