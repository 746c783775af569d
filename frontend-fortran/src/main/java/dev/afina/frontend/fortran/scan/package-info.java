/** Splits a file, in free or fixed form, into statements, and finds those that vary by build. */
@NullMarked
package dev.afina.frontend.fortran.scan;

import org.jspecify.annotations.NullMarked;
