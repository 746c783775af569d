package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring unroll-and-jam. */
public record UnrollAndJam(java.util.List<Integer> factors) implements Refactoring {
@Override public String name() { return "unroll-and-jam"; }
@Override public String title() { return "Unroll-and-jam"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
