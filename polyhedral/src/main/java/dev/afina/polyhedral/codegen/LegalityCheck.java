package dev.afina.polyhedral.codegen;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Checks each loop and each sequence, as it is written, against the dependences that the outer
 * loops do not carry. So no schedule needs to be trusted.
 */
final class LegalityCheck {
  private LegalityCheck() {}

  /** No dependence goes from a later of {@code parts} to an earlier. */
  static void inSequence(List<List<Statement>> parts, CodegenState state) {
    Map<Statement, Integer> order = new HashMap<>();
    IntStream.range(0, parts.size())
        .forEach(k -> parts.get(k).forEach(statement -> order.put(statement, k)));
    forbid(
        Dependence.strict(state.pending()),
        dependence ->
            order.getOrDefault(dependence.source(), 0) > order.getOrDefault(dependence.sink(), 0));
  }

  /** No dependence goes backwards along {@code axis}. */
  static void forwards(Axis axis, CodegenState state) {
    forbid(state.pending(), dependence -> !axis.respects(List.of(dependence)));
  }

  /** No dependence moves along {@code axis}, so its iterations may interleave in any way. */
  static void independent(Axis axis, CodegenState state) {
    forbid(axis.crossing(state.pending()), _ -> true);
  }

  /**
   * No dependence goes from an iteration of a loop to an earlier one, or with threads to any other.
   *
   * @param member whether an instance belongs to the iteration in which the counter has a value
   */
  static void ofLoop(
      BiFunction<Statement, Term, Term> member, int step, boolean threads, CodegenState state) {
    Term source = Affine.of("source");
    Term sink = Affine.of("sink");
    Term progress = sink.minus(source).times(Integer.signum(step));
    Term backwards = progress.atMost(Affine.of(-Math.abs(step)));
    Term wrong = threads ? backwards.or(progress.atLeast(Affine.of(Math.abs(step)))) : backwards;
    forbid(
        threads ? state.pending() : Dependence.strict(state.pending()),
        dependence ->
            dependence
                .pairs()
                .intersects(
                    member
                        .apply(dependence.source(), source)
                        .and(
                            dependence.sink().space().primed(member.apply(dependence.sink(), sink)))
                        .and(wrong)));
  }

  private static void forbid(List<Dependence> dependences, Predicate<Dependence> broken) {
    for (Dependence dependence : dependences) {
      if (broken.test(dependence)) {
        Origin source = dependence.source().body().getFirst().origin();
        Origin sink = dependence.sink().body().getFirst().origin();
        throw MissedReason.BREAKS_DEPENDENCE.at(
            dependence.source().space().loops().getFirst().origin(),
            dependence.variable().name(),
            source.line(),
            sink.line());
      }
    }
  }
}
