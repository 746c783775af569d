/** The model of a loop nest: plain immutable data. */
@NullMarked
package dev.afina.nest;

import org.jspecify.annotations.NullMarked;
