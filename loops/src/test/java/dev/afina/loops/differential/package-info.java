/**
 * Random nests in C and Fortran must give the same bits before and after Afina changes them, also
 * under {@code -D} flags that Afina has not seen.
 */
@NullMarked
package dev.afina.loops.differential;

import org.jspecify.annotations.NullMarked;
