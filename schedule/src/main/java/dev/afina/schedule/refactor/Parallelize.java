package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring parallelize. */
public record Parallelize() implements Refactoring {
@Override public String name() { return "parallelize"; }
@Override public String title() { return "Parallelize"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
