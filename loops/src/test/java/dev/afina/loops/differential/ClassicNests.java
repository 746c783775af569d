package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Makes variations on products, factorizations and stencils, which get the boldest changes. */
final class ClassicNests {
  private static final Term N = Loops.SIZES.getFirst();

  private final Dice dice;
  private final Loops loops;
  private final Values values;
  private final Array a;
  private final Array b;
  private final Array c;
  private final Array d;

  /** Takes four arrays of one rank, of which the first may change, and for a stencil the second. */
  ClassicNests(Dice dice, Style style, Loops loops, List<Array> arrays) {
    this.dice = dice;
    this.loops = loops;
    values = new Values(dice, style);
    a = arrays.get(0);
    b = arrays.get(1);
    c = arrays.get(2);
    d = arrays.get(3);
  }

  Statement.Loop product() {
    return switch (dice.between(0, 2)) {
      case 0 -> anyLoop(Scope.EMPTY, i -> List.of(anyLoop(i, this::dotProduct)));
      case 1 -> anyLoop(Scope.EMPTY, this::rowUpdates);
      default ->
          anyLoop(Scope.EMPTY, i -> List.of(anyLoop(i, j -> List.of(anyLoop(j, this::anyOrder)))));
    };
  }

  private List<Statement> anyOrder(Scope scope) {
    List<Integer> levels = dice.shuffled(List.of(0, 1, 2));
    Term row = scope.counter(levels.get(0));
    Term column = scope.counter(levels.get(1));
    Term inner = scope.counter(levels.get(2));
    return List.of(
        values.accumulate(
            a.at(row, column), values.combined(either(b, row, inner), either(c, inner, column))));
  }

  private List<Statement> dotProduct(Scope scope) {
    Term i = scope.counter(0);
    Term j = scope.counter(1);
    Term.Scalar sum = values.temporary("s", scope);
    Array right = dice.among(List.of(b, c));
    List<Statement> body = new ArrayList<>();
    body.add(new Statement.Define(sum, dice.chance(50) ? values.constant() : a.at(i, j)));
    body.add(
        anyLoop(
            scope,
            k ->
                List.of(
                    values.accumulate(
                        sum,
                        values.combined(
                            either(b, i, k.counter(2)), either(right, k.counter(2), j))))));
    body.add(
        new Statement.Assign(
            a.at(i, j), dice.chance(50) ? sum : values.mean(List.of(sum, d.at(i, j)))));
    if (dice.chance(20)) {
      body.add(new Statement.Assign(a.at(j, i), a.at(i, j)));
    }
    return body;
  }

  /** As the reference BLAS does it: scale a row, then add multiples of other rows. */
  private List<Statement> rowUpdates(Scope scope) {
    Term i = scope.counter(0);
    Statement scale =
        anyLoop(
            scope,
            j ->
                List.of(
                    new Statement.Assign(
                        a.at(i, j.counter(1)),
                        values.mean(List.of(a.at(i, j.counter(1)), values.constant())))));
    return List.of(scale, anyLoop(scope, this::rowUpdate));
  }

  private List<Statement> rowUpdate(Scope scope) {
    Term i = scope.counter(0);
    Term k = scope.counter(1);
    Term.Scalar factor = values.temporary("t", scope);
    Statement update =
        anyLoop(
            scope,
            j ->
                List.of(
                    values.accumulate(
                        a.at(i, j.counter(2)),
                        factor.with(Operator.MULTIPLY, c.at(k, j.counter(2))))));
    return List.of(
        new Statement.Define(factor, values.small(either(b, i, k))),
        dice.chance(30)
            ? Statement.when(d.at(i, k).with(Operator.LESS, values.constant()), update)
            : update);
  }

  Statement.Loop factorization() {
    Function<Scope, List<Statement>> step =
        dice.chance(50) ? this::rightLooking : this::leftLooking;
    return loops.over(Loops.Range.below(N), Scope.EMPTY, step);
  }

  private List<Statement> rightLooking(Scope scope) {
    Term k = scope.counter(0);
    Loops.Range rest = Loops.Range.after(k, N);
    Function<Term, Statement> scale =
        i -> new Statement.Assign(a.at(i, k), values.divided(a.at(i, k), a.at(k, k)));
    Function<Scope, Statement> update =
        row ->
            loops.over(
                rest, row, column -> List.of(eliminate(row.counter(1), column.counter(2), k)));
    if (dice.chance(50)) {
      return List.of(
          loops.over(rest, scope, row -> List.of(scale.apply(row.counter(1)), update.apply(row))));
    }
    return List.of(
        loops.over(rest, scope, row -> List.of(scale.apply(row.counter(1)))),
        loops.over(rest, scope, row -> List.of(update.apply(row))));
  }

  private Statement eliminate(Term i, Term j, Term k) {
    return values.accumulate(a.at(i, j), values.combined(a.at(i, k), a.at(k, j)));
  }

  private List<Statement> leftLooking(Scope scope) {
    Term i = scope.counter(0);
    List<Statement> row = new ArrayList<>();
    row.add(loops.over(Loops.Range.below(i), scope, this::substitute));
    if (dice.chance(50)) {
      row.add(
          loops.over(
              new Loops.Range(i, 0, N),
              scope,
              j ->
                  List.of(
                      loops.over(
                          Loops.Range.below(i),
                          j,
                          k -> List.of(eliminate(i, j.counter(1), k.counter(2)))))));
    }
    return row;
  }

  private List<Statement> substitute(Scope scope) {
    Term i = scope.counter(0);
    Term j = scope.counter(1);
    Term.Scalar sum = values.temporary("s", scope);
    return List.of(
        new Statement.Define(sum, a.at(i, j)),
        loops.over(
            Loops.Range.below(j),
            scope,
            k ->
                List.of(
                    values.accumulate(
                        sum, values.combined(a.at(i, k.counter(2)), either(a, k.counter(2), j))))),
        new Statement.Assign(a.at(i, j), values.divided(sum, a.at(j, j))));
  }

  Statement.Loop stencil() {
    int reach = dice.chance(80) ? 1 : 2;
    return loops.over(
        Loops.Range.below(Loops.SIZES.getLast()),
        Scope.EMPTY,
        time ->
            switch (dice.between(0, 2)) {
              case 0 -> List.of(sweep(time, a, a, reach, reach));
              case 1 -> List.of(sweep(time, b, a, reach, reach), sweep(time, a, b, reach, 0));
              default -> List.of(sweep(time, b, a, reach, reach), sweep(time, a, b, reach, reach));
            });
  }

  private Statement sweep(Scope scope, Array target, Array source, int margin, int reach) {
    if (scope.depth() <= target.rank()) {
      Loops.Range range = loops.interior(Loops.SIZES.get(scope.depth() % 2), margin);
      return loops.over(
          range, scope, inner -> List.of(sweep(inner, target, source, margin, reach)));
    }
    List<Term> point = scope.counters().stream().skip(1).<Term>map(Scope.Index::scalar).toList();
    List<Term> neighbours = new ArrayList<>();
    for (int count = reach == 0 ? 1 : dice.between(2, 5); count > 0; count--) {
      List<Term> shifted =
          point.stream().map(index -> index.plus(dice.between(-reach, reach))).toList();
      neighbours.add(new Term.Element(source, shifted));
    }
    // Without a source of heat, all values would soon be equal.
    Term value = values.mean(neighbours).with(Operator.ADD, new Term.Element(c, point));
    return new Statement.Assign(new Term.Element(target, point), value);
  }

  /** One loop for each dimension of the first array, whose iterations are independent. */
  Statement.Loop elementwise(Scope outer) {
    return anyLoop(
        outer,
        scope -> {
          if (scope.depth() < a.rank()) {
            return List.of(elementwise(scope));
          }
          List<Term> point = scope.counters().stream().<Term>map(Scope.Index::scalar).toList();
          Term operand = new Term.Element(c, Collections.nCopies(c.rank(), point.getFirst()));
          return List.of(
              values.accumulate(
                  new Term.Element(a, point),
                  values.combined(operand, values.of(point.getLast()))));
        });
  }

  private Statement.Loop anyLoop(Scope scope, Function<Scope, List<Statement>> body) {
    return loops.over(loops.range(scope), scope, body);
  }

  /** An element of the matrix or of its transpose. */
  private Term either(Array matrix, Term row, Term column) {
    return dice.chance(70) ? matrix.at(row, column) : matrix.at(column, row);
  }
}
