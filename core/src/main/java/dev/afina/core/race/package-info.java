/** Timings, the choice of a winner, and its confirmation. */
@NullMarked
package dev.afina.core.race;

import org.jspecify.annotations.NullMarked;
