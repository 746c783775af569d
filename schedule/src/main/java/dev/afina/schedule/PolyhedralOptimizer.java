package dev.afina.schedule;

import dev.afina.nest.Nest;
import dev.afina.nest.Node;
import dev.afina.nest.Refusal;
import dev.afina.nest.Version;
import dev.afina.schedule.arrange.Arranger;
import dev.afina.schedule.arrange.Outline;
import dev.afina.schedule.arrange.Schedule;
import dev.afina.schedule.arrange.Strategy;
import dev.afina.schedule.arrange.Strategy.Basis;
import dev.afina.schedule.arrange.Summary;
import dev.afina.schedule.emit.Emitter;
import dev.afina.schedule.emit.Footprint;
import dev.afina.schedule.emit.OverlapTests;
import dev.afina.schedule.isl.Isl;
import dev.afina.schedule.isl.IslError;
import dev.afina.schedule.isl.OutOfTime;
import dev.afina.schedule.model.Model;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The phases in a row: model, arrange, emit. */
final class PolyhedralOptimizer implements Optimizer {
  private final Nest nest;
  private final Duration timeLimit;
  private final Isl isl;
  private final Model model;

  /** Findings must name the variables that the author sees. */
  private final Model asWritten;

  private final SearchSpace.Outermost outermost;

  /** Empty for a basis that failed, so that isl's scheduler is not waited for twice. */
  private final Map<Basis, Optional<Outline>> outlines = new HashMap<>();

  PolyhedralOptimizer(Nest nest, Duration timeLimit) {
    this.nest = nest;
    this.timeLimit = timeLimit;
    isl = new Isl(timeLimit);
    try {
      asWritten = refusingOnFailure(() -> isl.lasting(() -> checked(Model.of(nest, isl))));
      model = withSumsInPlace();
      outermost = scoped(() -> new Findings(model).outermost());
    } catch (RuntimeException failure) {
      isl.close();
      throw failure;
    }
  }

  private Model withSumsInPlace() {
    try {
      return refusingOnFailure(() -> isl.lasting(() -> checked(asWritten.withSumsInPlace())));
    } catch (Refusal harderToModel) {
      return asWritten;
    }
  }

  private static Model checked(Model model) {
    OverlapTests.check(model);
    return model;
  }

  @Override
  public List<String> findings() {
    // What is legal does not depend on the machine, so the sizes are those of a common one.
    Strategy strategy = new SearchSpace(new Machine(2, 32, 16, 32 << 10, 512 << 10)).shaped();
    Outline outline = outline(strategy);
    return scoped(
        () -> new Findings(asWritten).describe(new Summary(Arranger.arrange(outline, strategy))));
  }

  @Override
  public String signature() {
    return new Findings(model).signature();
  }

  @Override
  public List<Plan> candidates(Machine machine) {
    return new SearchSpace(machine).candidates(outermost).stream().map(Plan::new).toList();
  }

  @Override
  public List<Plan> neighbours(Plan plan, Machine machine) {
    return new SearchSpace(machine).neighbours(plan.strategy()).stream().map(Plan::new).toList();
  }

  @Override
  public Version version(Plan plan) {
    Strategy strategy = plan.strategy();
    Outline outline = outline(strategy);
    return scoped(() -> emit(outline, Arranger.arrange(outline, strategy), strategy));
  }

  @Override
  public Version version(Request request, Machine machine) {
    Version best = null;
    int mostMet = -1;
    Refusal refusal = null;
    int wanted = (request.tile() ? 1 : 0) + (request.parallel() ? 1 : 0);
    for (Strategy strategy : new SearchSpace(machine).meeting(request)) {
      try {
        Outline outline = outline(strategy);
        Schedule schedule = scoped(() -> Arranger.arrange(outline, strategy));
        Summary summary = new Summary(schedule);
        int met =
            (summary.has(Summary.Step.TILES) ? 1 : 0) + (summary.has(Summary.Step.THREADS) ? 1 : 0);
        // Fission is a means: alone it is not what anybody asked for.
        if (met > mostMet && (met > 0 || summary.has(Summary.Step.ORDER))) {
          best = scoped(() -> emit(outline, schedule, strategy));
          mostMet = met;
        }
      } catch (Refusal refused) {
        refusal = refusal == null ? refused : refusal;
      }
      if (mostMet == wanted) {
        break;
      }
    }
    if (best != null) {
      return best;
    }
    throw refusal == null ? scoped(this::nothingToChange) : refusal;
  }

  @Override
  public List<Node> footprint() {
    return scoped(() -> Footprint.of(model));
  }

  private Outline outline(Strategy strategy) {
    Basis basis = strategy.basis();
    if (outlines.putIfAbsent(basis, Optional.empty()) == null) {
      outlines.put(basis, refusingOnFailure(() -> isl.lasting(() -> Outline.of(model, basis))));
    }
    return outlines
        .getOrDefault(basis, Optional.empty())
        .orElseThrow(() -> Obstacle.NO_SCHEDULE.at(nest.origin()));
  }

  private Version emit(Outline outline, Schedule schedule, Strategy strategy) {
    Version version =
        Emitter.emit(outline.model(), schedule, strategy.vector(), new Summary(schedule).phrases());
    if (version.changes().isEmpty()) {
      throw nothingToChange();
    }
    return version;
  }

  private Refusal nothingToChange() {
    return Obstacle.NOTHING_TO_CHANGE.at(
        nest.origin(), new Findings(asWritten).firstObstacle().map(why -> "; " + why).orElse(""));
  }

  private <T> T scoped(Supplier<T> work) {
    return refusingOnFailure(() -> isl.scoped(work));
  }

  private <T> T refusingOnFailure(Supplier<T> work) {
    try {
      return work.get();
    } catch (OutOfTime _) {
      throw Obstacle.TOO_COMPLEX.at(nest.origin(), timeLimit.toSeconds());
    } catch (IslError error) {
      throw Obstacle.SOLVER_FAILED.at(nest.origin(), String.valueOf(error.getMessage()));
    }
  }

  @Override
  public void close() {
    isl.close();
  }
}
