package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes one perfect nest of the author's loops. A statement that lacks an inner loop runs just
 * after the last iteration of the one before it, or in the first iteration of the one after it.
 *
 * <p>This keeps the rows and columns of a factorization together, where isl's scheduler is free to
 * transpose one half of them.
 */
final class CodeSinking {
  private final Model model;

  private CodeSinking(Model model) {
    this.model = model;
  }

  /** Empty if the loops differ in direction, or one has no simple ends. */
  static Optional<AffineSchedule> of(Model model) {
    CodeSinking sinking = new CodeSinking(model);
    List<Axis> axes = new ArrayList<>();
    while (axes.size() < model.depth()) {
      Optional<Axis> axis = sinking.axis(axes.size());
      if (axis.isEmpty()) {
        return Optional.empty();
      }
      axes.add(axis.get());
    }
    List<Dependence> pending = model.dependences();
    for (Axis axis : axes) {
      if (!axis.respects(pending)) {
        return Optional.empty();
      }
      pending = axis.inside(pending);
    }
    return Optional.of(
        new AffineSchedule(
            model,
            model.statements(),
            model.statements().stream()
                .collect(Collectors.toMap(statement -> statement, _ -> axes))));
  }

  private Optional<Axis> axis(int level) {
    List<Statement> deep =
        model.statements().stream().filter(other -> other.depth() > level).toList();
    boolean descending = deep.getFirst().space().loops().get(level).descending();
    Map<Statement, Affine> values = new HashMap<>();
    for (Statement statement : model.statements()) {
      (statement.depth() > level
              ? Optional.of(statement.space().loops().get(level))
                  .filter(loop -> loop.descending() == descending)
                  .map(loop -> Affine.of(loop.dimension()))
              : sunk(statement, deep, level))
          .ifPresent(value -> values.put(statement, value));
    }
    return Optional.of(new Axis(values, descending))
        .filter(_ -> values.size() == model.statements().size());
  }

  private Optional<Affine> sunk(Statement statement, List<Statement> deep, int level) {
    List<Statement> siblings =
        deep.stream()
            .filter(other -> other.space().loops().containsAll(statement.space().loops()))
            .toList();
    return siblings.reversed().stream()
        .filter(other -> other.index() < statement.index())
        .findFirst()
        .or(() -> siblings.stream().findFirst())
        .flatMap(sibling -> end(sibling, level, statement));
  }

  /** The end of a loop around {@code sibling} that is next to {@code statement}. */
  private Optional<Affine> end(Statement sibling, int level, Statement statement) {
    SourceLoop loop = sibling.space().loops().get(level);
    // A term of a reduction goes after the loop, since its operands may be ready only then.
    boolean after =
        sibling.index() < statement.index()
            || model.dependences().stream()
                .anyMatch(dependence ->
                    dependence.commutes()
                        && dependence.source().equals(statement)
                        && dependence.sink().equals(sibling));
    List<String> others =
        sibling.dimensionsExcept(Lists.append(statement.dimensions(), loop.dimension()));
    IntegerSet iterations = sibling.space().domain().projectOut(others).and(model.context());
    Term end =
        after == loop.descending()
            ? iterations.least(loop.dimension())
            : iterations.greatest(loop.dimension());
    int step = loop.descending() ? -1 : 1;
    // Of several limits, as in min(i, n), the diagonal is the one that keeps a recurrence in order.
    return limits(end)
        .sorted(
            Comparator.comparing(
                limit -> limit.names().noneMatch(statement.dimensions()::contains)))
        .map(limit -> limit.plus(after ? step : 0))
        .findFirst()
        .filter(Affine.class::isInstance)
        .map(Affine.class::cast);
  }

  /** The values among which {@code end} chooses. */
  private static Stream<Term> limits(Term end) {
    return switch (end) {
      case Operation(Operation.Kind kind, List<Term> operands) when kind == Operation.Kind.SELECT ->
          operands.stream().skip(1).flatMap(CodeSinking::limits);
      case Operation(Operation.Kind kind, List<Term> operands)
          when kind == Operation.Kind.MIN || kind == Operation.Kind.MAX ->
          operands.stream().flatMap(CodeSinking::limits);
      default -> Stream.of(end);
    };
  }
}
