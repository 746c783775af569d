/** afina.recipe: winners as text that a build can follow. */
@NullMarked
package dev.afina.exec.recipe;

import org.jspecify.annotations.NullMarked;
