/** Finds the user's source files, and how each one is compiled. */
@NullMarked
package dev.afina.loops.locate;

import org.jspecify.annotations.NullMarked;
