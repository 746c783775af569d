package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring interchange. */
public record Interchange(java.util.List<String> order) implements Refactoring {
@Override public String name() { return "interchange"; }
@Override public String title() { return "Interchange"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
