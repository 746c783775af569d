package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring hoist. */
public record Hoist() implements Refactoring {
@Override public String name() { return "hoist"; }
@Override public String title() { return "Hoist"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
