/** Finds the loops of a class that may be worth speculating on. */
@NullMarked
package dev.afina.bytecode.loops;

import org.jspecify.annotations.NullMarked;
