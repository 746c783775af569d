package dev.afina.loops.differential;

import static dev.afina.ir.Operator.ADD;
import static dev.afina.ir.Operator.DIVIDE;
import static dev.afina.ir.Operator.GREATER;
import static dev.afina.ir.Operator.LESS;
import static dev.afina.ir.Operator.MULTIPLY;
import static dev.afina.ir.Operator.REMAINDER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Gives the loops of a nest their {@link Quirk}s. Subscripts stay in bounds, and values small. */
final class Quirks {
  /** The chance, in percent, that a loop gets the first favoured quirk. Later ones are rarer. */
  private static final int FAVOURED_CHANCE = 75;

  private static final int GREATEST_STEP = 3;

  /** A counter that starts from here comes within 1 of the greatest {@code int}. */
  private static final int TOP_ORIGIN = Integer.MAX_VALUE - Scope.GREATEST_SIZE - GREATEST_STEP - 1;

  /** No subscript takes more than this from a counter. */
  private static final int GREATEST_OFFSET = 2;

  /** Deeper loops would print too much. */
  private static final int DEEPEST_PRINT = 2;

  private final Dice dice;
  private final Style style;
  private final List<Quirk> favoured;
  private final Array readOnly;
  private final Values values;
  private int remarks;

  Quirks(Dice dice, Style style, List<Quirk> favoured, Array readOnly) {
    this.dice = dice;
    this.style = style;
    this.favoured = favoured;
    this.readOnly = readOnly;
    values = new Values(dice, style);
  }

  /** {@code statements}, which stand inside {@code depth} loops, with quirks in their own loops. */
  List<Statement> addTo(List<Statement> statements, int depth) {
    List<Statement> result = new ArrayList<>();
    for (Statement statement : statements) {
      switch (statement) {
        case Statement.Loop loop -> result.addAll(inPlaceOf(loop, depth));
        case Statement.If(Term condition, var whenTrue, var whenFalse) ->
            result.add(
                new Statement.If(condition, addTo(whenTrue, depth), addTo(whenFalse, depth)));
        default -> result.add(statement);
      }
    }
    return result;
  }

  private boolean has(Quirk quirk) {
    if (quirk.ordersIterations() && style.spelling() == Style.Spelling.CONCURRENT) {
      return false;
    }
    return dice.chance(
        favoured.contains(quirk)
            ? FAVOURED_CHANCE / (1 + 2 * favoured.indexOf(quirk))
            : quirk.usualChance());
  }

  private List<Statement> inPlaceOf(Statement.Loop plain, int depth) {
    Statement.Loop loop = has(Quirk.CONSTANT_BOUNDS) ? withConstantBounds(plain) : plain;
    loop = loop.withBody(body(loop, depth + 1));
    boolean signed = !style.counterType().isUnsigned();
    if ((signed || !loop.descends()) && has(Quirk.VARIABLE_STEP)) {
      loop = loop.withStride(size().with(REMAINDER, new Term.Whole(GREATEST_STEP)).plus(1));
    }
    // gfortran counts a do concurrent as (step - first + last) / step, which overflows out there.
    boolean hasRoom = !loop.descends() || style.spelling() != Style.Spelling.CONCURRENT;
    if (signed && hasRoom && loop.hasFixedBounds() && has(Quirk.FAR_BOUNDS)) {
      return List.of(shifted(loop, dice.among(List.of(TOP_ORIGIN, TOP_ORIGIN, -7, -40))));
    }
    if (signed && !loop.descends() && has(Quirk.MOVING_LIMIT)) {
      return withMovingLimit(loop, depth);
    }
    if (favoured.contains(Quirk.RUNNING_INDEX) && depth == 0 && has(Quirk.RUNNING_INDEX)) {
      return withRunningIndex(loop);
    }
    return has(Quirk.TWIN) ? List.of(loop, twin(loop)) : List.of(loop);
  }

  private List<Statement> body(Statement.Loop loop, int depth) {
    List<Statement> body = addTo(loop.body(), depth);
    Optional<Term.Element> stored = storedBy(body);
    if (stored.isPresent() && has(Quirk.SECOND_STATEMENT)) {
      body.add(values.accumulate(stored.get(), values.of(loop.counter())));
    }
    if (stored.isPresent() && has(Quirk.INVARIANT_VALUE)) {
      body.add(values.accumulate(stored.get(), invariant(loop)));
    }
    if (stored.isPresent() && has(Quirk.INVARIANT_GUARD)) {
      List<Statement> otherwise =
          dice.chance(50) ? List.of() : List.of(values.accumulate(stored.get(), values.constant()));
      Statement guarded = values.accumulate(stored.get(), values.of(loop.counter()));
      body.add(new Statement.If(invariantCondition(stored.get()), List.of(guarded), otherwise));
    }
    if (has(Quirk.CALL)) {
      body.add(
          new Statement.Call(
              stored.isPresent() && dice.chance(50) ? stored.get() : loop.counter()));
    }
    if (depth <= DEEPEST_PRINT && has(Quirk.PRINT)) {
      insert(new Statement.Print(loop.counter()), body);
    }
    if (has(Quirk.LEAVE)) {
      Term rare = readOnlyAt(loop.counter()).with(GREATER, values.constant());
      insert(Statement.when(rare, new Statement.Leave(dice.chance(50))), body);
    }
    if (has(Quirk.REMARK)) {
      insert(new Statement.Remark(++remarks), body);
    }
    return body;
  }

  private void insert(Statement statement, List<Statement> body) {
    body.add(dice.between(0, body.size()), statement);
  }

  /** An element that some statement of {@code body} itself, and no inner one, stores to. */
  private static Optional<Term.Element> storedBy(List<Statement> body) {
    return body.stream()
        .<Term.Element>mapMulti((statement, found) -> {
          switch (statement) {
            case Statement.Assign(Term.Element target, _) -> found.accept(target);
            case Statement.Update(Term.Element target, _, _) -> found.accept(target);
            default -> {}
          }
        })
        .findFirst();
  }

  private Term invariant(Statement.Loop loop) {
    boolean limitIsPositiveInside =
        loop.limit() instanceof Term.Size && !loop.descends() && !loop.reachesLimit();
    return limitIsPositiveInside && dice.chance(60)
        ? values.of(new Term.Whole(Scope.GREATEST_SIZE).with(DIVIDE, loop.limit()))
        : readOnlyAt(size()).with(MULTIPLY, values.constant()).with(ADD, values.of(size()));
  }

  private Term invariantCondition(Term.Element stored) {
    int kinds = style.spelling() == Style.Spelling.CONCURRENT ? 5 : 7;
    return switch (dice.between(1, kinds)) {
      case 1, 2, 3, 4 -> size().with(GREATER, new Term.Whole(dice.between(3, 9)));
      case 5 -> readOnlyAt(size()).with(LESS, values.constant());
      case 6 -> diagonal(stored.array(), new Term.Whole(2)).with(LESS, values.constant());
      default -> new Term.Draw().with(GREATER, new Term.Whole(3));
    };
  }

  private Term readOnlyAt(Term index) {
    return diagonal(readOnly, index);
  }

  private static Term diagonal(Array array, Term index) {
    return new Term.Element(array, Collections.nCopies(array.rank(), index));
  }

  private Term size() {
    return dice.among(Loops.SIZES);
  }

  private Statement.Loop withConstantBounds(Statement.Loop loop) {
    Term lower = new Term.Whole(GREATEST_OFFSET + dice.between(0, 1));
    Term upper = new Term.Whole(dice.between(GREATEST_OFFSET, 7));
    return loop.descends() ? loop.withBounds(upper, lower) : loop.withBounds(lower, upper);
  }

  /** The same iterations, with {@code origin} added to the counter. */
  private static Statement.Loop shifted(Statement.Loop loop, int origin) {
    Term.Scalar counter = loop.counter();
    return loop.withBounds(loop.first().plus(origin), loop.limit().plus(origin))
        .withBody(Statement.replace(counter, counter.plus(-origin), loop.body()));
  }

  private static List<Statement> withMovingLimit(Statement.Loop loop, int depth) {
    Term.Scalar limit = new Term.Scalar("last" + depth, loop.counter().type(), false);
    List<Statement> body = new ArrayList<>(loop.body());
    body.add(new Statement.Assign(limit, limit.plus(-1)));
    return List.of(
        new Statement.Define(limit, loop.limit()),
        loop.withBounds(loop.first(), limit).withBody(body));
  }

  private List<Statement> withRunningIndex(Statement.Loop loop) {
    Term.Scalar index = new Term.Scalar("at", loop.counter().type(), false);
    List<Statement> body = new ArrayList<>(reading(index, loop.body()));
    body.add(new Statement.Assign(index, index.with(ADD, size())));
    return List.of(new Statement.Define(index, new Term.Whole(1)), loop.withBody(body));
  }

  private List<Statement> reading(Term.Scalar index, List<Statement> body) {
    List<Statement> result = new ArrayList<>(body);
    result.replaceAll(statement ->
        statement instanceof Statement.Loop inner
            ? inner.withBody(reading(index, inner.body()))
            : statement);
    storedBy(body).ifPresent(stored -> result.add(values.accumulate(stored, values.of(index))));
    return result;
  }

  /** A copy that may have another counter, a shorter range, or work one element further on. */
  private Statement.Loop twin(Statement.Loop loop) {
    Term.Scalar old = loop.counter();
    Term.Scalar counter =
        dice.chance(50) ? old : new Term.Scalar(old.name().repeat(2), old.type(), old.local());
    Term first = !loop.descends() && dice.chance(15) ? loop.first().plus(1) : loop.first();
    List<Statement> body =
        Statement.replace(old, counter.plus(dice.chance(25) ? 1 : 0), loop.body());
    return new Statement.Loop(
        counter, first, loop.limit(), loop.reachesLimit(), loop.stride(), loop.descends(), body);
  }
}
