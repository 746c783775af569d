package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes nests of no particular shape. */
final class FreeNests {
  private static final List<Operator> COMPARISONS =
      List.of(
          Operator.LESS,
          Operator.LESS_EQUAL,
          Operator.GREATER,
          Operator.GREATER_EQUAL,
          Operator.EQUAL,
          Operator.NOT_EQUAL);

  /** Past this many statements, a nest gets only those that it needs. isl is slow on more. */
  private static final int ENOUGH_STATEMENTS = 3;

  private final Dice dice;
  private final Style style;
  private final Loops loops;
  private final Values values;
  private final Elements elements;
  private final int depth;
  private int statements;

  FreeNests(Dice dice, Style style, Loops loops, List<Array> arrays) {
    this(
        dice, style, loops, arrays, dice.among(List.of(1, 2, 2, 2, 3, 3, 3, Scope.GREATEST_DEPTH)));
  }

  FreeNests(Dice dice, Style style, Loops loops, List<Array> arrays, int depth) {
    this.dice = dice;
    this.style = style;
    this.loops = loops;
    values = new Values(dice, style);
    this.depth = depth;
    elements = new Elements(dice, style, arrays, depth);
  }

  Statement.Loop nest() {
    return loop(Scope.EMPTY);
  }

  /** A perfect nest in which arithmetic on temporaries takes turns with statements of any kind. */
  Statement.Loop mixed(Scope outer) {
    return loops.over(
        loops.range(outer),
        outer,
        scope -> scope.depth() < depth ? List.of(mixed(scope)) : turns(scope));
  }

  private List<Statement> turns(Scope outer) {
    List<Statement> body = new ArrayList<>();
    Scope scope = outer;
    for (String stem : List.of("ta", "tb", "tc").subList(0, dice.between(1, 3))) {
      Term.Scalar temporary = values.temporary(stem, scope);
      body.add(new Statement.Define(temporary, values.divided(operand(scope), operand(scope))));
      scope = scope.withValue(temporary);
      Statement change = new Statement.Assign(temporary, values.small(temporary));
      body.addAll(
          switch (dice.between(0, 3)) {
            case 0 -> carry(scope);
            case 1 -> action(scope);
            case 2 -> List.of(Statement.when(condition(scope), change));
            default ->
                List.of(
                    new Statement.Assign(
                        temporary,
                        style.isInteger()
                            ? temporary
                            : new Term.Root(new Term.Magnitude(temporary))));
          });
    }

    body.add(store(scope, values.small(values.mean(List.copyOf(scope.values())))));
    return body;
  }

  private Statement.Loop loop(Scope scope) {
    return loops.over(loops.range(scope), scope, this::body);
  }

  private List<Statement> body(Scope outer) {
    List<Statement> body = new ArrayList<>();
    if (dice.chance(style.oddity() / 2)) {
      body.add(Statement.when(condition(outer), new Statement.Skip()));
    }
    Scope scope = outer;
    if (dice.chance(style.oddity() / 2)) {
      Term.Scalar index = values.temporary("iq", style.counterType(), scope);
      body.add(
          new Statement.Define(
              index, dice.among(scope.counters()).scalar().plus(dice.between(0, 1))));
      scope = scope.withIndex(new Scope.Index(index, 0));
      body.add(store(scope, values.of(index)));
    }
    if (wantsMore(20)) {
      Term.Scalar temporary = values.temporary("t", scope);
      body.add(new Statement.Define(temporary, value(scope)));
      scope = scope.withValue(temporary);
      body.add(store(scope, temporary));
    }
    if (wantsMore(15)) {
      body.addAll(action(scope));
    }
    do {
      body.addAll(scope.depth() < depth ? innerLoop(scope) : action(scope));
    } while (wantsMore(25));
    if (wantsMore(15)) {
      body.addAll(action(scope));
    }
    return body;
  }

  private boolean wantsMore(int percent) {
    return statements < ENOUGH_STATEMENTS && dice.chance(percent);
  }

  private List<Statement> innerLoop(Scope scope) {
    if (scope.depth() + 1 == depth && dice.chance(25)) {
      Term.Scalar sum = values.temporary("s", scope);
      return List.of(
          new Statement.Define(sum, dice.chance(50) ? values.constant() : elements.source(scope)),
          loops.over(
              loops.range(scope),
              scope,
              inner -> List.of(guarded(inner, values.accumulate(sum, amount(inner))))),
          store(scope, sum));
    }
    return List.of(guarded(scope, loop(scope)));
  }

  private List<Statement> action(Scope scope) {
    if (dice.chance(style.oddity() / 2)) {
      return carry(scope);
    }
    statements++;
    Term target = elements.target(scope);
    Term value = value(scope);
    Statement plain = new Statement.Assign(target, value);
    return List.of(
        switch (dice.between(0, 9)) {
          case 0 ->
              Statement.when(
                  values.of(scope.counter(0)).with(Operator.ADD, value).with(Operator.LESS, target),
                  plain);
          case 1 ->
              new Statement.If(
                  condition(scope), List.of(plain), List.of(store(scope, amount(scope))));
          case 2, 3, 4, 5 -> guarded(scope, values.accumulate(target, amount(scope)));
          default -> guarded(scope, plain);
        });
  }

  /** A scalar that takes its value from one iteration into a later one. */
  private List<Statement> carry(Scope scope) {
    Term.Scalar carried = new Term.Scalar("w", style.valueType(), false);
    Statement change =
        dice.chance(50)
            ? values.accumulate(carried, amount(scope))
            : new Statement.Assign(carried, value(scope));
    return dice.shuffled(List.of(guarded(scope, change), store(scope, carried)));
  }

  private Statement store(Scope scope, Term operand) {
    statements++;
    Term target = elements.target(scope);
    return new Statement.Assign(
        target, dice.chance(50) ? operand : values.mean(List.of(target, operand)));
  }

  private Statement guarded(Scope scope, Statement statement) {
    return dice.chance(style.oddity()) ? Statement.when(condition(scope), statement) : statement;
  }

  private Term condition(Scope scope) {
    Term index = dice.among(scope.indices()).scalar();
    List<Term> others =
        Stream.concat(scope.indices().stream().<Term>map(Scope.Index::scalar), Loops.SIZES.stream())
            .filter(other -> !other.equals(index))
            .toList();
    Term other = dice.among(others);
    Operator comparison = dice.among(COMPARISONS);
    return switch (dice.between(0, 7)) {
      case 0, 1 -> index.with(comparison, other.plus(dice.between(-2, 2)));
      case 2 ->
          index.with(Operator.ADD, other).with(comparison, new Term.Whole(dice.between(3, 20)));
      case 3, 4 -> {
        Term dividend = index.with(dice.among(List.of(Operator.ADD, Operator.SUBTRACT)), other);
        Term remainder = dividend.with(Operator.REMAINDER, new Term.Whole(dice.between(2, 3)));
        yield remainder.with(
            dice.among(List.of(Operator.EQUAL, Operator.NOT_EQUAL)),
            new Term.Whole(dice.between(0, 1)));
      }
      case 5, 6 ->
          elements
              .source(scope)
              .with(dice.among(List.of(Operator.LESS, Operator.GREATER)), values.constant());
      default ->
          condition(scope).with(dice.among(List.of(Operator.AND, Operator.OR)), condition(scope));
    };
  }

  private Term value(Scope scope) {
    Term mean =
        values.mean(Stream.generate(() -> operand(scope)).limit(dice.between(1, 3)).toList());
    return dice.chance(60) ? mean.with(Operator.ADD, amount(scope)) : mean;
  }

  private Term amount(Scope scope) {
    return switch (dice.between(0, 4)) {
      case 0 -> values.of(dice.among(scope.indices()).scalar());
      case 1 -> values.constant().with(Operator.MULTIPLY, values.small(operand(scope)));
      default -> values.combined(operand(scope), operand(scope));
    };
  }

  private Term operand(Scope scope) {
    return !scope.values().isEmpty() && dice.chance(40)
        ? dice.among(scope.values())
        : elements.source(scope);
  }
}
