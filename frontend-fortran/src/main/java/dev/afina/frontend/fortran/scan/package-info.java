/** From the lines of a file, in either form, to its statements. */
@NullMarked
package dev.afina.frontend.fortran.scan;

import org.jspecify.annotations.NullMarked;
