package dev.afina.polyhedral;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node.Declare;
import dev.afina.transform.CounterRenaming;
import dev.afina.transform.GuardedScalars;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.InductionVariables;
import dev.afina.transform.lanes.PartialEvaluation;
import java.util.Optional;

/** Removes what would only seem to tie a nest's iterations to each other. */
final class Normalization {
  private Normalization() {}

  static Nest of(Nest nest) {
    return GuardedScalars.apply(InductionVariables.apply(CounterRenaming.apply(nest)));
  }

  /**
   * The same, with scalars in place of the arrays that the nest declares, which schedules cannot
   * have.
   */
  static Nest forSchedules(Nest nest) {
    Optional<Declare> array =
        Uses.declarations(nest.nodes())
            .filter(declare -> declare.variable().rank() > 0)
            .findFirst();
    if (array.isEmpty()) {
      return of(nest);
    }
    PartialEvaluation.Result evaluated = PartialEvaluation.of(of(nest));
    if (!evaluated.requirements().isEmpty()
        || !evaluated.epilogue().isEmpty()
        || !Uses.declared(evaluated.nest().nodes()).isEmpty()) {
      throw MissedReason.LOCAL_ARRAY.at(array.get().origin(), array.get().variable().name());
    }
    return evaluated.nest();
  }
}
