package dev.afina.jit.tune;

import dev.afina.jit.search.Choice;
import dev.afina.jit.search.Combination;
import dev.afina.jit.search.Effects;
import java.util.Comparator;
import java.util.List;

/**
 * One choice, or one part of a winner.
 *
 * @param methods how many have a plan; 0 for a JVM-wide change
 * @param speedup that it adds to the other parts, as the search estimated it
 */
public record Change(String done, List<String> flags, int methods, double speedup) {
  public Change {
    flags = List.copyOf(flags);
  }

  /** As a line of the summary. */
  String summary() {
    String detail =
        methods > 0 ? "plans for %d methods".formatted(methods) : String.join(" ", flags);
    return "%.2fx, %s%s".formatted(speedup, done, detail.isEmpty() ? "" : ": " + detail);
  }

  /** The largest first. */
  static List<Change> of(List<Choice> choices, Effects effects) {
    return choices.stream()
        .map(choice ->
            new Change(
                choice.name(),
                choice.flags(),
                choice.plans().plans().size(),
                effects.speedup(new Combination(List.of(choice)))))
        .sorted(Comparator.comparingDouble(Change::speedup).reversed())
        .toList();
  }
}
