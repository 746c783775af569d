package dev.afina.source.tune;

import static java.util.stream.Collectors.joining;

import dev.afina.schedule.refactor.Refactoring;
import dev.afina.schedule.refactor.Unroll;
import dev.afina.schedule.refactor.UnrollAndJam;
import java.util.List;
import java.util.stream.Stream;

/**
 * A refactoring with one choice of {@code --factor}.
 *
 * @param label as the user would type it
 */
public record Factor(String label, Refactoring refactoring) {
  /** The likeliest winners come first, since the budget may cut the list short. */
  private static final List<Integer> USUAL = List.of(4, 8, 2, 16);

  private static final List<List<Integer>> PAIRS =
      List.of(List.of(4, 4), List.of(2, 2), List.of(4, 2), List.of(2, 4), List.of(8, 4));

  /** These win when the next power of two runs out of registers or of cache ways. */
  private static final List<Integer> BETWEEN = List.of(6, 3, 12);

  public static List<Factor> ofUnroll() {
    return Stream.concat(USUAL.stream(), BETWEEN.stream())
        .map(factor -> new Factor(factor.toString(), new Unroll(factor)))
        .toList();
  }

  public static List<Factor> ofUnrollAndJam() {
    return Stream.of(USUAL.stream().map(List::of), PAIRS.stream(), BETWEEN.stream().map(List::of))
        .flatMap(group -> group)
        .map(factors ->
            new Factor(
                factors.stream().map(String::valueOf).collect(joining(",")),
                new UnrollAndJam(factors)))
        .toList();
  }
}
