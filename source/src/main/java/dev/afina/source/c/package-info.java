/** The front end for C. */
@NullMarked
package dev.afina.source.c;

import org.jspecify.annotations.NullMarked;
