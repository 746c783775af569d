/** Races the layouts of one executable. */
@NullMarked
package dev.afina.layout.tune;

import org.jspecify.annotations.NullMarked;
