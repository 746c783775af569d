package dev.afina.tuner.history;

import java.util.OptionalDouble;

/**
 * What a candidate cost and gained on one subject.
 *
 * @param similar whether that subject has the signature of the one that was asked about
 * @param speedup at most 1 if it gave nothing; empty if its trial did not tell
 */
public record Experience(boolean similar, Cost cost, OptionalDouble speedup) {}
