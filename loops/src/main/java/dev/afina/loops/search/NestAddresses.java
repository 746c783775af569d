package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.exec.recipe.Recipe;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.loops.liveness.Region;
import dev.afina.loops.recipe.Address;
import dev.afina.loops.recipe.AddressBook;
import dev.afina.loops.recipe.StepPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The files that the search has read, and how a recipe names their nests. */
final class NestAddresses {
  private final LoopContext loops;
  private final List<Recipe.Step> recipe;
  private final Map<Path, AddressBook> books = new ConcurrentHashMap<>();
  private final Map<HotLoop, Region> regions = new ConcurrentHashMap<>();

  NestAddresses(LoopContext loops) throws IOException {
    this.loops = loops;
    recipe = loops.search().recipe().map(Recipe.Winner::steps).orElse(List.of());
  }

  void add(Source source, SourceUnit unit) {
    books.put(source.path(), new AddressBook(source.path(), unit));
  }

  void addRegions(Map<HotLoop, Region> found) {
    regions.putAll(found);
  }

  Optional<AddressBook> bookOf(Path file) {
    return Optional.ofNullable(books.get(file));
  }

  List<SourceUnit> units() {
    return books.values().stream().map(AddressBook::unit).toList();
  }

  private Optional<Address> of(HotLoop loop) {
    Region region = regions.get(loop);
    return bookOf(loop.source().path())
        .flatMap(book -> region == null ? book.of((Site.Read) loop.site()) : book.of(region));
  }

  List<Recipe.Step> stepsIn(Source source) {
    Path file = loops.program().workload().root().relativize(source.path());
    return recipe.stream().filter(step -> Path.of(step.file()).equals(file)).toList();
  }

  /** What the project's recipe does to {@code loop}. */
  Optional<StepPlan> inRecipe(HotLoop loop) {

    return recipe.isEmpty()
        ? Optional.empty()
        : of(loop).flatMap(address -> StepPlan.forNest(stepsIn(loop.source()), address));
  }

  /**
   * The steps of a winner. One that needs the whole program is followed by what any program can
   * have.
   */
  List<Recipe.Step> stepsOf(Selection winner) {
    List<Recipe.Step> steps = new ArrayList<>();
    List<HotNest> nests =
        winner.versions().keySet().stream()
            .sorted(
                Comparator.comparing((HotNest nest) -> nest.nest().source().path())
                    .thenComparingInt(nest -> nest.nest().site().origin().line()))
            .toList();
    for (HotNest nest : nests) {
      NestVersion kept = Objects.requireNonNull(winner.versions().get(nest));
      Site.Read site = nest.nest().site();
      List<Path> inlined =
          site.calleeFiles().stream()
              .map(file -> Path.of(loops.program().inUsersTerms(file.toString())))
              .toList();
      for (NestVersion version : Stream.of(kept, nest.forPatch(kept)).distinct().toList()) {
        if (version instanceof NestVersion.Tuned tuned) {
          double speedup = 1 / nest.ratioOf(nest.isStanding(tuned) ? tuned : kept);
          of(nest.loop())
              .ifPresent(address ->
                  steps.add(
                      StepPlan.stepFor(
                          new StepPlan.Winning(
                              loops.program().workload().root(),
                              nest.nest().source(),
                              address,
                              site,
                              inlined,
                              tuned.plan(),
                              tuned.code(),
                              speedup,
                              winner.unfused()))));
        }
      }
    }
    return steps;
  }
}
