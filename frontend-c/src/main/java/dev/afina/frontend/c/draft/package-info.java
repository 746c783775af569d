/** Ties the nodes of a draft to the author's text, from which a refactoring's result is copied. */
@NullMarked
package dev.afina.frontend.c.draft;

import org.jspecify.annotations.NullMarked;
