package dev.afina.schedule.refactor;
import dev.afina.nest.Nest;
import dev.afina.nest.Replacement;
import java.time.Duration;
import java.util.List;
/** A loop to refactor. */
public record Subject(Nest nest, Duration timeLimit) implements AutoCloseable {
public Replacement apply(Refactoring refactoring) { return refactoring.applyTo(this); }
public LoopFacts facts() { throw Obstacle.NOT_AVAILABLE.at(nest.origin(), "analysis"); }
public List<Advice> advice() { return List.of(); }
@Override public void close() {} }
