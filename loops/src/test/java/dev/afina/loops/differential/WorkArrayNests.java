package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Makes nests whose outer loop fills the second array and uses it. Some pass values on in it. */
final class WorkArrayNests {
  private static final Term FIRST_ROW = new Term.Whole(0);

  private final Dice dice;
  private final Loops loops;
  private final Values values;
  private final Array result;
  private final Array work;
  private final Array data;

  WorkArrayNests(Dice dice, Style style, Loops loops, List<Array> arrays) {
    this.dice = dice;
    this.loops = loops;
    values = new Values(dice, style);
    result = arrays.get(0);
    work = arrays.get(1);
    data = arrays.get(2);
  }

  Statement.Loop nest() {
    return loops.over(loops.range(Scope.EMPTY), Scope.EMPTY, this::iteration);
  }

  private List<Statement> iteration(Scope scope) {
    Loops.Range filled = loops.range(scope);
    Loops.Range used = dice.chance(85) ? filled : loops.range(scope);
    return switch (dice.between(0, 3)) {
      case 0 -> List.of(loops.over(filled, scope, this::sum), loops.over(used, scope, this::store));
      case 1 ->
          List.of(
              new Statement.Assign(work.at(FIRST_ROW, filled.lower()), values.constant()),
              loops.over(filled, scope, this::recurrence),
              loops.over(used, scope, this::store));
      case 2 ->
          List.of(loops.over(filled, scope, this::sometimes), loops.over(used, scope, this::store));
      default -> square(scope, filled, used);
    };
  }

  private Term cell(Scope scope) {
    return work.at(FIRST_ROW, scope.counter(1));
  }

  private Term input(Scope scope) {
    return data.at(scope.counter(0), scope.counter(scope.depth() - 1));
  }

  private List<Statement> sum(Scope scope) {
    return List.of(
        new Statement.Assign(cell(scope), values.constant()),
        loops.over(
            loops.range(scope),
            scope,
            k ->
                List.of(
                    values.accumulate(
                        cell(scope),
                        values.combined(input(k), data.at(k.counter(2), k.counter(1)))))));
  }

  private List<Statement> recurrence(Scope scope) {
    return List.of(
        new Statement.Assign(
            work.at(FIRST_ROW, scope.counter(1).plus(1)),
            values.mean(List.of(cell(scope), input(scope)))));
  }

  private List<Statement> sometimes(Scope scope) {
    Statement maybe =
        Statement.when(
            input(scope).with(Operator.LESS, values.constant()),
            new Statement.Assign(cell(scope), input(scope)));
    return dice.chance(70)
        ? List.of(new Statement.Assign(cell(scope), values.constant()), maybe)
        : List.of(maybe);
  }

  private List<Statement> store(Scope scope) {
    return List.of(
        values.accumulate(
            result.at(scope.counter(0), scope.counter(1)), values.small(cell(scope))));
  }

  private List<Statement> square(Scope scope, Loops.Range filled, Loops.Range used) {
    Loops.Range columns = loops.range(scope);
    BiFunction<Loops.Range, Function<Scope, Statement>, Statement> sweep =
        (rows, body) ->
            loops.over(
                rows,
                scope,
                row -> List.of(loops.over(columns, row, at -> List.of(body.apply(at)))));
    return List.of(
        sweep.apply(
            filled,
            at ->
                new Statement.Assign(
                    work.at(at.counter(1), at.counter(2)),
                    values.combined(input(at), data.at(at.counter(1), at.counter(2))))),
        sweep.apply(
            used,
            at ->
                values.accumulate(
                    result.at(at.counter(0), at.counter(2)),
                    values.small(work.at(at.counter(1), at.counter(2))))));
  }
}
