package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring skew. */
public record Skew(int factor) implements Refactoring {
public Skew() { this(1); }
@Override public String name() { return "skew"; }
@Override public String title() { return "Skew"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
