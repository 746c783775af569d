package dev.afina.tuner.result;

/**
 * A moment at which the search had found a better program than before.
 *
 * @param seconds since the tuning began
 * @param speedup of the whole program, as the search measured it
 */
public record Milestone(double seconds, double speedup) {}
