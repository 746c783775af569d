/** Predicts each program's plans from the other programs, and measures what they gain. */
@NullMarked
package dev.afina.jit.evaluate;

import org.jspecify.annotations.NullMarked;
