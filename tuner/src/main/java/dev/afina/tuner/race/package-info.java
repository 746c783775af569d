/** Timings, the choice of a winner, and its confirmation. */
@NullMarked
package dev.afina.tuner.race;

import org.jspecify.annotations.NullMarked;
