/** From the text of one statement to its syntax. */
@NullMarked
package dev.afina.frontend.fortran.parse;

import org.jspecify.annotations.NullMarked;
