/** Writes winning versions as a recipe's steps, and proves those again in a later build. */
@NullMarked
package dev.afina.loops.recipe;

import org.jspecify.annotations.NullMarked;
