package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.isl.Scheduler;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.IndexSetSplitting;
import dev.afina.polyhedral.model.IterationSpace;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A legal order of all instances as plain loops, before any tiling or unrolling.
 *
 * @param model the nest's, or one with its statements cut into pieces
 * @param statements in the order in which they stand in those loops
 * @param axes for each statement the loops around it, outermost first
 */
public record AffineSchedule(
    Model model, List<Statement> statements, Map<Statement, List<Axis>> axes) {

  List<Axis> axesOf(Statement statement) {
    return Objects.requireNonNull(axes.get(statement));
  }

  /** Empty if {@code basis} has nothing to offer for this model. */
  public static Optional<AffineSchedule> of(
      Model model, Strategy.Basis basis, Set<Feature> features) {
    Optional<AffineSchedule> affine =
        switch (basis) {
          case SOURCE -> Optional.of(original(model));
          case SPLIT -> IndexSetSplitting.apply(model).map(AffineSchedule::original);
          case ALIGNED -> CodeSinking.of(model);
          case DEEP -> computed(model, false, features);
          case FUSED -> computed(model, true, features);
        };
    return features.contains(Feature.TRAILING) ? affine.flatMap(AffineSchedule::trailing) : affine;
  }

  /** The same schedule, with the innermost axis skewed by the one around it. */
  private Optional<AffineSchedule> trailing() {
    List<Axis> around = axesOf(Model.deepest(statements).getLast());
    if (around.size() < 2) {
      return Optional.empty();
    }
    Axis last = around.getLast();
    Axis outer = around.get(around.size() - 2);
    Map<Statement, Affine> values = new HashMap<>(last.values());
    values.replaceAll(
        (statement, value) -> (Affine) value.plus(outer.time(statement).times(last.sign())));
    Axis skewed = new Axis(values, last.descending());
    Map<Statement, List<Axis>> newAxes = new HashMap<>(axes);
    newAxes.replaceAll(
        (_, own) -> own.stream().map(axis -> axis.equals(last) ? skewed : axis).toList());
    return Optional.of(new AffineSchedule(model, statements, newAxes));
  }

  private static AffineSchedule original(Model model) {
    Function<SourceLoop, Axis> axis =
        loop ->
            new Axis(
                model.statements().stream()
                    .filter(statement -> statement.space().loops().contains(loop))
                    .collect(
                        Collectors.toMap(statement -> statement, _ -> Affine.of(loop.dimension()))),
                loop.descending());
    return new AffineSchedule(
        model,
        model.statements(),
        model.statements().stream()
            .collect(
                Collectors.toMap(
                    statement -> statement,
                    statement -> statement.space().loops().stream().map(axis).toList())));
  }

  private static Optional<AffineSchedule> computed(
      Model model, boolean fuse, Set<Feature> features) {
    Scheduler scheduler = new Scheduler(model.isl());
    for (Statement statement : model.statements()) {
      scheduler.addStatement(
          statement.space().domain().and(model.context()), statement.dimensions());
    }
    for (Dependence dependence : Dependence.strict(model.dependences())) {
      scheduler.addDependence(
          edge(dependence.source(), dependence.sink(), dependence.pairs()),
          features.contains(Feature.TRANSITIVE));
    }
    if (features.contains(Feature.READ_REUSE)) {
      for (Statement source : model.statements()) {
        for (Statement sink : model.statements()) {
          model
              .conflicts()
              .sharedReads(source, sink)
              .forEach(reads -> scheduler.addReuse(edge(source, sink, reads.pairs())));
        }
      }
    }
    List<List<Term>> times = scheduler.schedule(fuse);
    if (!times.stream().flatMap(List::stream).allMatch(Affine.class::isInstance)) {
      return Optional.empty();
    }
    AffineSchedule affine = new AffineSchedule(model, new ArrayList<>(), new HashMap<>());
    affine.add(model.statements(), times, 0, List.of());
    return Optional.of(affine);
  }

  private static Scheduler.Edge edge(Statement source, Statement sink, IntegerSet pairs) {
    return new Scheduler.Edge(
        source.index(),
        sink.index(),
        pairs,
        sink.dimensions().stream().map(IterationSpace::primed).toList());
  }

  /** A coordinate that is constant for all of {@code group} orders it; any other is a loop. */
  private void add(List<Statement> group, List<List<Term>> times, int level, List<Axis> outer) {
    if (level == times.getFirst().size()) {
      statements.addAll(group);
      group.forEach(statement -> axes.put(statement, outer));
      return;
    }
    Function<Statement, Affine> time =
        statement -> (Affine) times.get(statement.index()).get(level);
    if (group.stream().map(time).allMatch(Affine::isConstant)) {
      group.stream()
          .collect(
              Collectors.groupingBy(
                  time.andThen(Affine::constant), TreeMap::new, Collectors.toList()))
          .values()
          .forEach(part -> add(part, times, level + 1, outer));
      return;
    }
    for (int cut = 1; cut < group.size(); cut++) {
      List<List<Statement>> halves =
          List.of(group.subList(0, cut), group.subList(cut, group.size()));
      if (isShiftedPast(halves.getFirst(), halves.getLast(), time)) {
        halves.forEach(half -> add(half, times, level, outer));
        return;
      }
    }
    boolean descending =
        group.stream()
            .allMatch(statement ->
                statement.dimensions().stream()
                    .allMatch(name -> time.apply(statement).coefficient(name) <= 0));
    Axis axis =
        new Axis(
            group.stream()
                .collect(
                    Collectors.toMap(
                        statement -> statement,
                        time.andThen(value -> value.times(descending ? -1 : 1)))),
            descending);
    add(group, times, level + 1, Lists.append(outer, axis));
  }

  /** Whether a parameter shifts {@code late} past all of {@code early}, which fuses nothing. */
  private boolean isShiftedPast(
      List<Statement> early, List<Statement> late, Function<Statement, Affine> time) {
    Function<Statement, Affine> shift =
        statement -> time.apply(statement).keeping(name -> !statement.dimensions().contains(name));
    BiPredicate<Statement, Statement> isPast =
        (first, second) ->
            !shift.apply(first).coefficients().equals(shift.apply(second).coefficients())
                && model
                    .context()
                    .and(first.space().domain())
                    .and(second.space().primed(second.space().domain()))
                    .implies(time.apply(first).below(second.space().primed(time.apply(second))));
    return early.stream()
        .allMatch(first -> late.stream().allMatch(second -> isPast.test(first, second)));
  }
}
