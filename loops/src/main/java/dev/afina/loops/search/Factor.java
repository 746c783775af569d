package dev.afina.loops.search;

import static java.util.stream.Collectors.joining;

import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollAndJam;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A refactoring with one choice of {@code --factor}.
 *
 * @param numbers one for each loop, from the outside in
 */
public record Factor(List<Integer> numbers, Refactoring refactoring) {
  /** Single numbers before pairs, and each kind in rising order. */
  static final Comparator<Factor> ORDER =
      Comparator.<Factor>comparingInt(factor -> factor.numbers().size())
          .thenComparing(factor -> factor.numbers().getFirst())
          .thenComparing(factor -> factor.numbers().getLast());

  /** The likeliest winners come first, since the budget may cut the list short. */
  private static final List<Integer> USUAL = List.of(4, 8, 2, 16);

  private static final List<List<Integer>> PAIRS =
      List.of(List.of(4, 4), List.of(2, 2), List.of(4, 2), List.of(2, 4), List.of(8, 4));

  /** These win where the next loop carries a sum, which can then stay in a register. */
  private static final List<List<Integer>> NEXT_LOOP_ALONE = List.of(List.of(1, 8), List.of(1, 4));

  /** These win when the next power of two runs out of registers or of cache ways. */
  private static final List<Integer> BETWEEN = List.of(6, 3, 12);

  public static List<Factor> ofUnroll() {
    return Stream.concat(USUAL.stream(), BETWEEN.stream())
        .map(factor -> new Factor(List.of(factor), new Unroll(factor)))
        .toList();
  }

  public static List<Factor> ofUnrollAndJam() {
    return Stream.of(
            USUAL.stream().map(List::of),
            PAIRS.stream(),
            NEXT_LOOP_ALONE.stream(),
            BETWEEN.stream().map(List::of))
        .flatMap(group -> group)
        .map(numbers -> new Factor(numbers, new UnrollAndJam(numbers)))
        .toList();
  }

  /** As the user would type it. */
  String label() {
    return numbers.stream().map(String::valueOf).collect(joining(","));
  }
}
