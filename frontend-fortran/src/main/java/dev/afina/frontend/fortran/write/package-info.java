/** From a version of a nest to Fortran, in its author's style. */
@NullMarked
package dev.afina.frontend.fortran.write;

import org.jspecify.annotations.NullMarked;
