package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring unswitch. */
public record Unswitch() implements Refactoring {
@Override public String name() { return "unswitch"; }
@Override public String title() { return "Unswitch"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
