/** Refactors one loop of a file, as edits to its text. */
@NullMarked
package dev.afina.source.refactor;

import org.jspecify.annotations.NullMarked;
