/** From a version of a nest to Fortran, in its author's style. */
@NullMarked
package dev.afina.source.fortran.write;

import org.jspecify.annotations.NullMarked;
