/**
 * The optimizations of loops and of unroll factors: their profile, their search and their probes.
 */
@NullMarked
package dev.afina.loops.search;

import org.jspecify.annotations.NullMarked;
