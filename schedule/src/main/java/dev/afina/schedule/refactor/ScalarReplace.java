package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring scalar-replace. */
public record ScalarReplace() implements Refactoring {
@Override public String name() { return "scalar-replace"; }
@Override public String title() { return "Scalar-replace"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
