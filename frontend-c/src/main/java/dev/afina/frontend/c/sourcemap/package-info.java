/** Maps the nodes of a loop to the author's text, so that a refactoring can copy that text. */
@NullMarked
package dev.afina.frontend.c.sourcemap;

import org.jspecify.annotations.NullMarked;
