/** The front end for C. */
@NullMarked
package dev.afina.frontend.c;

import org.jspecify.annotations.NullMarked;
