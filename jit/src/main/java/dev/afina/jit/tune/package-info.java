/** The engine that tunes a JVM program: flags first, then plans for its methods. */
@NullMarked
package dev.afina.jit.tune;

import org.jspecify.annotations.NullMarked;
