package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring fission. */
public record Fission() implements Refactoring {
@Override public String name() { return "fission"; }
@Override public String title() { return "Fission"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
