/** Translates C loops into nests. */
@NullMarked
package dev.afina.source.c.read;

import org.jspecify.annotations.NullMarked;
