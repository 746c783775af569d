/** Refactors one loop of a file, as edits to its text. */
@NullMarked
package dev.afina.refactor.source;

import org.jspecify.annotations.NullMarked;
