package dev.afina.loops.search;

import dev.afina.build.SourceProgram;
import dev.afina.exec.runner.Program;
import dev.afina.ir.Nest;
import dev.afina.polyhedral.CombinedOptimizer;
import dev.afina.polyhedral.Optimizer;
import dev.afina.tuner.Findings;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BiFunction;

/** Rewrites the hot loop nests of a C, C++ or Fortran program. */
public final class LoopOptimization implements Optimization {
  private final LoopOptions options;
  private final BiFunction<Nest, Duration, Optimizer> optimizers;

  public LoopOptimization(LoopOptions options) {
    this(
        options,
        (nest, limit) ->
            CombinedOptimizer.of(
                nest, limit, options.reassociate() ? Optimizer::reassociating : Optimizer::of));
  }

  /** One whose versions come from {@code optimizers}, given a nest and a time limit. */
  LoopOptimization(LoopOptions options, BiFunction<Nest, Duration, Optimizer> optimizers) {
    this.options = options;
    this.optimizers = optimizers;
  }

  @Override
  public String name() {
    return "loops";
  }

  @Override
  public Stage stage() {
    return Stage.SOURCE;
  }

  @Override
  public boolean appliesTo(Program program) {
    return program instanceof SourceProgram source && !source.sources().isEmpty();
  }

  /**
   * The versions add to each build, by an amount that does not grow with the rest of the program.
   */
  @Override
  public double usualSeconds(double runSeconds, double buildSeconds) {
    return 30 * runSeconds + 4 * buildSeconds + Math.min(12 * buildSeconds, 90);
  }

  @Override
  public Findings nothingFound() {
    return Findings.empty("hotSpots");
  }

  @Override
  public Search<?> open(SearchContext context) throws IOException {
    LoopContext loops = LoopContext.of(context, options);
    HotNests nests = new HotNests(loops, optimizers);
    try {
      new HotLoopFinder(loops, nests).find();
      return new LoopSearch(loops, nests);
    } catch (IOException | RuntimeException failure) {
      nests.close();
      throw failure;
    }
  }
}
