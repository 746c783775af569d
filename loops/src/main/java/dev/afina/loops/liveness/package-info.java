/** Finds which stores to global arrays the whole program never reads. */
@NullMarked
package dev.afina.loops.liveness;

import org.jspecify.annotations.NullMarked;
