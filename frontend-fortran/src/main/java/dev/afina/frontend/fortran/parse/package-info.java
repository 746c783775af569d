/** Parses the text of one statement. */
@NullMarked
package dev.afina.frontend.fortran.parse;

import org.jspecify.annotations.NullMarked;
