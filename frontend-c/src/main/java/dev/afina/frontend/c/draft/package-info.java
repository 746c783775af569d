/**
 * Maps the nodes of an editable loop to the author's text, so that a refactoring can copy that
 * text.
 */
@NullMarked
package dev.afina.frontend.c.draft;

import org.jspecify.annotations.NullMarked;
