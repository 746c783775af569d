package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring fuse. */
public record Fuse() implements Refactoring {
@Override public boolean takesNextLoop() { return true; }
@Override public String name() { return "fuse"; }
@Override public String title() { return "Fuse"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
