/** Writes versions of a nest as C, in the author's style. */
@NullMarked
package dev.afina.frontend.c.write;

import org.jspecify.annotations.NullMarked;
