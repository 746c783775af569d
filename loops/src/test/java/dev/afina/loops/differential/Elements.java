package dev.afina.loops.differential;

import dev.afina.ir.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Picks array elements that are in bounds. Each array mostly follows the same loops in the same
 * dimensions, so that many dependences are short and many nests can be transformed.
 */
final class Elements {
  private final Dice dice;
  private final Style style;
  private final List<Array> arrays;
  private final Map<Array, List<Integer>> usualLevels = new HashMap<>();

  Elements(Dice dice, Style style, List<Array> arrays, int depth) {
    this.dice = dice;
    this.style = style;
    this.arrays = arrays;
    for (Array array : arrays) {
      usualLevels.put(
          array, dice.shuffled(IntStream.range(0, Math.max(depth, 3)).boxed().toList()));
    }
  }

  Term.Element target(Scope scope) {
    return element(dice.among(arrays.stream().filter(Array::changes).toList()), scope, 10);
  }

  Term.Element source(Scope scope) {
    return element(dice.among(arrays), scope, 35);
  }

  private Term.Element element(Array array, Scope scope, int offsetChance) {
    List<Integer> levels = new ArrayList<>(usualLevels.getOrDefault(array, List.of()));
    levels.removeIf(level -> level >= scope.depth());
    List<Term> subscripts = new ArrayList<>();
    for (int dimension = 0; dimension < array.rank(); dimension++) {
      if (dice.chance(style.oddity())) {
        subscripts.add(oddSubscript(array, scope));
      } else if (dimension < levels.size()) {
        Scope.Index index = scope.counters().get(levels.get(dimension));
        int offset = dice.chance(offsetChance) ? dice.between(-Math.min(index.least(), 2), 2) : 0;
        subscripts.add(index.scalar().plus(offset));
      } else {
        subscripts.add(new Term.Whole(dice.between(0, 1)));
      }
    }
    return new Term.Element(array, subscripts);
  }

  private Term oddSubscript(Array array, Scope scope) {
    Term index = dice.among(scope.indices()).scalar();
    Term other = dice.among(scope.indices()).scalar();
    Term greatest = new Term.Whole(Scope.GREATEST_INDEX);
    return switch (dice.between(0, array.extent() == Array.WIDE ? 8 : 4)) {
      case 0, 1 -> index;
      case 2 -> dice.chance(50) ? new Term.Whole(dice.between(0, 3)) : dice.among(Loops.SIZES);
      case 3 -> greatest.with(Operator.SUBTRACT, index);
      case 4 ->
          index
              .with(Operator.ADD, dice.among(Loops.SIZES))
              .with(dice.among(List.of(Operator.DIVIDE, Operator.REMAINDER)), new Term.Whole(2));
      case 5 -> index.with(Operator.ADD, other);
      case 6 -> new Term.Whole(2).with(Operator.MULTIPLY, index).plus(dice.between(0, 1));
      case 7 -> greatest.with(Operator.ADD, other).with(Operator.SUBTRACT, index);
      default ->
          greatest.with(Operator.ADD, dice.among(Loops.SIZES)).with(Operator.SUBTRACT, index);
    };
  }
}
