/** Translates C loops into nests. */
@NullMarked
package dev.afina.frontend.c.read;

import org.jspecify.annotations.NullMarked;
