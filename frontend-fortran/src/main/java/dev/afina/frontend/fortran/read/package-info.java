/** Translates a loop of a procedure to a nest, or finds the reason why it cannot be. */
@NullMarked
package dev.afina.frontend.fortran.read;

import org.jspecify.annotations.NullMarked;
