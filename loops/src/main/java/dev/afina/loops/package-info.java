/** The optimizations of C, C++ and Fortran loops, and the front end of each language. */
@NullMarked
package dev.afina.loops;

import org.jspecify.annotations.NullMarked;
