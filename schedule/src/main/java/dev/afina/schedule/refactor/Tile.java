package dev.afina.schedule.refactor;
import dev.afina.nest.Replacement;
/** The refactoring tile. */
public record Tile(int size) implements Refactoring {
@Override public String name() { return "tile"; }
@Override public String title() { return "Tile"; }
@Override public Replacement applyTo(Subject subject) { throw Obstacle.NOT_AVAILABLE.at(subject.nest().origin(), name()); }
}
