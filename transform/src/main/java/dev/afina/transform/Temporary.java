package dev.afina.transform;

import dev.afina.ir.Variable;

/**
 * The uses of a scalar or a work array within one loop, where no value passes from one iteration to
 * another. Each iteration may then have a copy of its own.
 *
 * @param variable what stands for it in that loop
 * @param original the author's variable
 * @param depth how many loops, from the nest's outermost, tell the copies apart
 */
public record Temporary(Variable variable, Variable original, int depth) {}
