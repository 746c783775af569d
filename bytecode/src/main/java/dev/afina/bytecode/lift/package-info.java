/** Lifts the bytecode of a loop to a nest in the IR, by symbolic execution. */
@NullMarked
package dev.afina.bytecode.lift;

import org.jspecify.annotations.NullMarked;
