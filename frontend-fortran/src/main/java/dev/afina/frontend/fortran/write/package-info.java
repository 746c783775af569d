/** Writes versions and refactorings of a nest as Fortran, in the author's style. */
@NullMarked
package dev.afina.frontend.fortran.write;

import org.jspecify.annotations.NullMarked;
