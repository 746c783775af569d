package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.ir.Variable.Home;
import dev.afina.polyhedral.codegen.RefactoringCodegen;
import dev.afina.polyhedral.model.DependenceEdge;
import dev.afina.polyhedral.model.DependenceGraph;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Flow;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one attempt at a refactoring may ask about its nest. */
public final class Analysis {
  private final Nest nest;
  private final Aliasing aliasing;
  private final Supplier<DependenceGraph> model;
  private final NameGenerator names;
  private final Set<Variable> changing;
  private @Nullable RefactoringCodegen codegen;

  Analysis(Nest nest, Aliasing aliasing, Supplier<DependenceGraph> model) {
    this.nest = nest;
    this.aliasing = aliasing;
    this.model = model;
    names = new NameGenerator(nest);
    changing = aliasing.changing(nest.nodes());
  }

  Nest nest() {
    return nest;
  }

  Loop root() {
    return nest.root();
  }

  /** The nest with another {@code root}. */
  Nest with(Loop root) {
    return nest.withLoops(List.of(root));
  }

  Aliasing aliasing() {
    return aliasing;
  }

  NameGenerator names() {
    return names;
  }

  DependenceGraph model() {
    requireModellable();
    return model.get();
  }

  RefactoringCodegen codegen() {
    if (codegen == null) {
      codegen = new RefactoringCodegen(model().model());
    }
    return codegen;
  }

  boolean isLive(Variable variable) {
    return nest.liveAfter().contains(variable) || variable.home() == Home.REACHED;
  }

  /** Whether {@code expr} reads nothing that the nest changes, but for {@code counters}. */
  boolean isInvariant(Expr expr, Collection<Variable> counters) {
    return changingIn(expr, counters).isEmpty();
  }

  private Optional<Variable> changingIn(Expr expr, Collection<Variable> counters) {
    return Uses.reads(expr)
        .filter(variable -> changing.contains(variable) && !counters.contains(variable))
        .findFirst();
  }

  /** Whether {@code loop} runs through the values that its header gives when it starts. */
  boolean isCounted(Loop loop) {
    Set<Variable> inside = aliasing.changing(List.of(loop));
    return new LoopRange(loop).isCounted()
        && !aliasing.isAliased(loop.counter())
        && !Uses.modified(loop.body()).contains(loop.counter())
        && !(nest.surroundings().retestsBounds()
            && (Uses.mentionsAny(loop.limit(), inside) || Uses.mentionsAny(loop.step(), inside)));
  }

  void requireModellable() {
    Uses.opaques(nest.nodes())
        .findFirst()
        .ifPresent(opaque -> {
          throw new Refusal(opaque.why());
        });
    // What comes before the model has no time limit, and takes minutes on a large nest.
    DependenceGraph.checkSize(nest);
  }

  /**
   * Requires that {@code loop} is counted, and that only {@code outer} counters move its bounds.
   */
  void requireRegular(Loop loop, Collection<Variable> outer) {
    String counter = loop.counter().name();
    if (!new LoopRange(loop).isCounted()) {
      throw MissedReason.NOT_COUNTED_IN_REFACTORING.at(loop.origin(), counter);
    }
    if (aliasing.isAliased(loop.counter()) || Uses.modified(loop.body()).contains(loop.counter())) {
      throw MissedReason.COUNTER_ASSIGNED_IN_REFACTORING.at(loop.origin(), counter);
    }
    changingIn(loop.first(), outer)
        .or(() -> changingIn(loop.limit(), outer))
        .or(() -> changingIn(loop.step(), List.of()))
        .ifPresent(variable -> {
          throw MissedReason.BOUNDS_CHANGE.at(loop.origin(), counter, variable.name());
        });
    if (!Flow.isOnlyACounter(nest.nodes(), loop.counter())) {
      throw MissedReason.COUNTER_ESCAPES_IN_REFACTORING.at(loop.origin(), counter);
    }
  }

  /**
   * Requires that no dependence is reversed.
   *
   * @param change for the message, such as "reversing i"
   * @param exempt the variables that the refactoring looks after itself
   * @param reversed when the later instance of a pair may no longer run after the earlier
   */
  void prove(String change, Set<Variable> exempt, Function<DependenceEdge, Term> reversed) {
    Function<DependenceEdge, Term> broken =
        pair -> exempt.contains(pair.variable()) ? Operation.FALSE : reversed.apply(pair);
    // A guarded attempt follows this one, and only its counterexample is shown.
    if (!aliasing.guarded()) {
      if (model().satisfying(broken).findAny().isPresent()) {
        throw MissedReason.NEEDS_GUARD.at(nest.origin());
      }
      return;
    }
    model()
        .counterexample(broken)
        .ifPresent(counterexample -> {
          throw MissedReason.BREAKS_DEPENDENCE_IN_REFACTORING.at(
              nest.origin(), change, counterexample);
        });
  }
}
