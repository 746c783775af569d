/** The refactorings, one in each file, and the arithmetic of loops that they share. */
@NullMarked
package dev.afina.refactor;

import org.jspecify.annotations.NullMarked;
