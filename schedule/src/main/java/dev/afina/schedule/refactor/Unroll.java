package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring unroll. */
public record Unroll(int factor) implements Refactoring {
@Override public String name() { return "unroll"; }
@Override public String title() { return "Unroll"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
