/** Random nests in C and Fortran must give the same bits before and after Afina changes them. */
@NullMarked
package dev.afina.source.differential;

import org.jspecify.annotations.NullMarked;
