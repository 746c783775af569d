/** The model of a loop nest: plain immutable data. */
@NullMarked
package dev.afina.ir;

import org.jspecify.annotations.NullMarked;
