package dev.afina.polyhedral.schedule;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.model.Storage;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** How the references of statements move through memory as one axis advances. */
final class Locality {
  /** Relative costs of one reference in an innermost loop. */
  private static final int UNIT_STRIDE = 1;

  private static final int LONG_STRIDE = 8;
  private static final int RECURRENCE = 6;
  private static final int PACKED = 2;

  enum Movement {
    STAYS,
    NEXT_ELEMENT,
    JUMPS
  }

  private final Model model;
  private final AffineSchedule affine;
  private final Map<List<Object>, Optional<Map<String, Long>>> directions = new HashMap<>();
  private final Map<List<Object>, Boolean> recurrences = new HashMap<>();

  Locality(AffineSchedule affine) {
    model = affine.model();
    this.affine = affine;
  }

  /** The price of having {@code axis} innermost around {@code statements}. */
  int cost(List<Statement> statements, Axis axis, Strategy strategy) {
    int cost = 0;
    for (Statement statement : statements) {
      if (!advances(statement, axis)) {
        cost += LONG_STRIDE * LONG_STRIDE;
      }
      cost += isRecurrence(statement, axis) ? RECURRENCE : 0;
      // The copies of a jammed sum load their common operand once.
      boolean packing =
          strategy.has(Feature.PACKING)
              || (strategy.has(Feature.SMALL_KERNELS) && isRecurrence(statement, axis));
      for (Reference reference : statement.references()) {
        cost +=
            switch (movement(statement, reference, axis)) {
              case STAYS -> 0;
              case NEXT_ELEMENT -> UNIT_STRIDE;
              case JUMPS -> packing && isSharedOperand(statement, reference) ? PACKED : LONG_STRIDE;
            };
      }
    }
    return cost;
  }

  /** Whether some loop reads the same element again, so that a copy of it could pay. */
  private boolean isSharedOperand(Statement statement, Reference reference) {
    return Packing.isCopyable(statement, reference)
        && affine.axesOf(statement).stream()
            .anyMatch(axis -> movement(statement, reference, axis) == Movement.STAYS);
  }

  /** Whether {@code statement} has instances that differ in {@code axis} alone. */
  boolean advances(Statement statement, Axis axis) {
    return direction(statement, axis).isPresent();
  }

  /** Whether an instance waits for an earlier one that differs in {@code axis} alone. */
  boolean isRecurrence(Statement statement, Axis axis) {
    return recurrences.computeIfAbsent(
        List.of(statement, axis),
        _ -> {
          List<Dependence> own =
              model.dependences().stream()
                  .filter(dependence -> dependence.isWithin(List.of(statement)))
                  .toList();
          for (Axis other : affine.axesOf(statement)) {
            own = other.equals(axis) ? own : other.inside(own);
          }
          return !own.isEmpty();
        });
  }

  /** Whether a write stays on one element along {@code axis}, as in a sum. */
  boolean accumulates(List<Statement> statements, Axis axis) {
    return count(
            statements,
            axis,
            (statement, reference) ->
                reference.write() && movement(statement, reference, axis) == Movement.STAYS)
        > 0;
  }

  /**
   * How many loads and stores in the loop on {@code inner} the next value of {@code axis} repeats.
   */
  long reuse(List<Statement> statements, Axis axis, Axis inner) {
    Map<Statement, Set<List<Object>>> touched = new HashMap<>();
    return count(
        statements,
        axis,
        (statement, reference) ->
            movement(statement, reference, inner) != Movement.STAYS
                && reference.isExact()
                && touched
                    .computeIfAbsent(statement, Locality::elementsOf)
                    .contains(List.of(reference.variable(), stepped(statement, reference, axis))));
  }

  private static Set<List<Object>> elementsOf(Statement statement) {
    return statement.references().stream()
        .filter(Reference::isExact)
        .map(reference -> List.of(reference.variable(), reference.element()))
        .collect(Collectors.toSet());
  }

  /**
   * Whether the loop on {@code inner} runs over the same elements for every value of {@code axis}.
   */
  boolean sharesOperand(List<Statement> statements, Axis axis, Axis inner) {
    return count(
            statements,
            axis,
            (statement, reference) ->
                movement(statement, reference, inner) != Movement.STAYS
                    && movement(statement, reference, axis) == Movement.STAYS)
        > 0;
  }

  /** Whether tiles could keep data in the cache that plain loops would load again. */
  boolean gainsFromTiles(List<Statement> statements, List<Axis> band, Axis inner) {
    return count(
                statements,
                inner,
                (statement, reference) -> movement(statement, reference, inner) == Movement.JUMPS)
            > 0
        || band.stream()
            .anyMatch(axis -> axis.isSkewed(statements) || sharesOperand(statements, axis, inner));
  }

  private long count(
      List<Statement> statements, Axis axis, BiPredicate<Statement, Reference> test) {
    return statements.stream()
        .filter(statement -> advances(statement, axis))
        .flatMap(statement ->
            statement.references().stream().filter(reference -> test.test(statement, reference)))
        .count();
  }

  /** The element that {@code reference} touches one step further along {@code axis}. */
  private List<Term> stepped(Statement statement, Reference reference, Axis axis) {
    Map<String, Term> steps = new HashMap<>();
    direction(statement, axis)
        .orElseThrow()
        .forEach((name, step) -> steps.put(name, Affine.of(name).plus(step)));
    return reference.element().stream().map(index -> index.substitute(steps)).toList();
  }

  Movement movement(Statement statement, Reference reference, Axis axis) {
    Map<String, Long> direction = direction(statement, axis).orElse(Map.of());
    Storage storage = model.storage(reference.variable());
    Movement movement = Movement.STAYS;
    for (int k = 0; k < reference.indices().size(); k++) {
      long change =
          reference.indices().get(k).orElse(null) instanceof Affine index
              ? Math.abs(index.changeAlong(direction))
              : irregularChange(statement, reference, k, direction);
      int dimension = k;
      // The buffer of a temporary is laid out to suit the loops.
      boolean contiguous =
          k == storage.contiguousDimension()
              || model.expanded().stream()
                  .anyMatch(copy ->
                      copy.variable().equals(reference.variable()) && dimension < copy.depth());
      if (change > (contiguous ? 1 : 0)) {
        return Movement.JUMPS;
      }
      movement = change == 0 ? movement : Movement.NEXT_ELEMENT;
    }
    return movement;
  }

  /**
   * An index that is not affine, such as {@code (j + 1) % n}, is assumed to have unit stride in its
   * counters.
   */
  private static long irregularChange(
      Statement statement, Reference reference, int dimension, Map<String, Long> direction) {
    Access access = reference.occurrence().access();
    Expr index =
        reference.indices().size() == access.subscripts().size()
            ? access.subscripts().get(dimension)
            : access;
    return statement.space().loops().stream()
            .anyMatch(loop ->
                direction.getOrDefault(loop.dimension(), 0L) != 0
                    && Uses.mentions(index, loop.counter()))
        ? 1
        : 0;
  }

  /** The change of each dimension that advances {@code axis} by one, and no other axis. */
  private Optional<Map<String, Long>> direction(Statement statement, Axis axis) {
    return directions.computeIfAbsent(
        List.of(statement, axis),
        _ -> {
          List<Term> equations =
              affine.axesOf(statement).stream()
                  .map(other ->
                      other
                          .time(statement)
                          .keeping(statement.dimensions()::contains)
                          .equalTo(Affine.of(other.equals(axis) ? 1 : 0)))
                  .toList();
          IntegerSet steps = model.isl().set(Term.all(equations));
          return steps.isEmpty()
              ? Optional.empty()
              : Optional.of(steps.sample(statement.dimensions()));
        });
  }
}
