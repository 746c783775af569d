package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.List;
import java.util.function.Function;

/** Makes loops whose counters stay between 0 and {@link Scope#GREATEST_INDEX}. */
final class Loops {
  static final List<Term> SIZES =
      List.of(new Term.Size("n"), new Term.Size("m"), new Term.Size("p"));
  private static final List<String> COUNTERS = List.of("i", "j", "k", "l");

  private final Dice dice;
  private final Style style;
  private int smallestSize;

  /**
   * The values from {@code lower}, which is at least {@code least}, to just before {@code upper}.
   */
  record Range(Term lower, int least, Term upper) {
    static Range below(Term upper) {
      return new Range(new Term.Whole(0), 0, upper);
    }

    static Range after(Term index, Term upper) {
      return new Range(index.plus(1), 1, upper);
    }
  }

  Loops(Dice dice, Style style) {
    this.dice = dice;
    this.style = style;
  }

  /** Below this size, an unsigned bound of the loops made so far would wrap around. */
  int smallestSize() {
    return smallestSize;
  }

  /** All of a size but a margin at each end. */
  Range interior(Term size, int margin) {
    return new Range(new Term.Whole(margin), margin, less(size, margin));
  }

  /** A rectangle's side, or by the style's chance a triangle's, a band's or a constant one. */
  Range range(Scope scope) {
    Term size = dice.chance(70) ? SIZES.get(scope.depth() % SIZES.size()) : dice.among(SIZES);
    int least = dice.among(List.of(0, 0, 1, 1, 2));
    Term lower = new Term.Whole(least);
    Term upper = less(size, dice.among(List.of(0, 0, 0, 1, 2)));
    if (scope.depth() == 0 || !dice.chance(15 + style.oddity())) {
      return new Range(lower, least, upper);
    }
    Scope.Index outer = dice.among(scope.indices());
    int offset = dice.between(0, 1);
    Term diagonal = outer.scalar().plus(offset);
    Term bandStart = lower.with(Operator.MAX, outer.scalar().plus(-dice.between(1, 4)));
    Term bandEnd = upper.with(Operator.MIN, outer.scalar().plus(dice.between(1, 5)));
    return switch (dice.between(0, 7)) {
      case 0, 1 -> new Range(diagonal, outer.least() + offset, upper);
      case 2, 3 -> new Range(lower, least, diagonal);
      case 4 -> new Range(bandStart, least, bandEnd);
      case 5 -> new Range(lower, least, bandEnd);
      case 6 -> new Range(diagonal, outer.least() + offset, dice.among(scope.indices()).scalar());
      default -> new Range(lower, least, new Term.Whole(dice.between(3, 7)));
    };
  }

  /** A loop over {@code range}, which by the style's chance skips values or counts down. */
  Statement.Loop over(Range range, Scope scope, Function<Scope, List<Statement>> body) {
    Term.Scalar counter =
        new Term.Scalar(COUNTERS.get(scope.depth()), style.counterType(), style.declaresInPlace());
    List<Statement> inside = body.apply(scope.withCounter(new Scope.Index(counter, range.least())));
    int step = dice.chance(style.oddity()) ? dice.between(2, 3) : 1;
    boolean down = dice.chance(style.oddity());
    boolean unsigned = style.counterType().isUnsigned();
    if (down && unsigned) {
      return new Statement.Loop(counter, range.upper(), range.lower(), false, -1, inside);
    }
    if (down) {
      return new Statement.Loop(
          counter, range.upper().plus(-1), range.lower(), true, -step, inside);
    }
    return !unsigned && dice.chance(25)
        ? new Statement.Loop(counter, range.lower(), range.upper().plus(-1), true, step, inside)
        : new Statement.Loop(counter, range.lower(), range.upper(), false, step, inside);
  }

  private Term less(Term size, int margin) {
    if (style.counterType().isUnsigned()) {
      smallestSize = Math.max(smallestSize, margin);
    }
    return size.plus(-margin);
  }
}
