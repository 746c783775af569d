/** Traces each token that the parser saw back to the text and the macros that it came from. */
@NullMarked
package dev.afina.frontend.c.macro;

import org.jspecify.annotations.NullMarked;
