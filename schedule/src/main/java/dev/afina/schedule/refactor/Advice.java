package dev.afina.schedule.refactor;

import dev.afina.nest.Reason;

/** What makes a loop slow, and a refactoring that is proved to be legal there and mends it. */
public record Advice(Reason reason, Refactoring remedy) {}
