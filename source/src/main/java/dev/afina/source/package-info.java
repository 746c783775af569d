/** Fortran and C: reading, printing, and the engine that tunes source. */
@NullMarked
package dev.afina.source;

import org.jspecify.annotations.NullMarked;
