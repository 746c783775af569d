/** What the author's pragmas mean for a nest. */
@NullMarked
package dev.afina.frontend.c.pragma;

import org.jspecify.annotations.NullMarked;
