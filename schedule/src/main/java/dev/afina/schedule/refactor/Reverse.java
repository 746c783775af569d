package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring reverse. */
public record Reverse() implements Refactoring {
@Override public String name() { return "reverse"; }
@Override public String title() { return "Reverse"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
