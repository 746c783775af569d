/** The optimizations of a JVM: its options, and speculation on its loops. */
@NullMarked
package dev.afina.jit.tune;

import org.jspecify.annotations.NullMarked;
