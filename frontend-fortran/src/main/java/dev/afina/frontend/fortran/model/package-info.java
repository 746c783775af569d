/** From a loop in a procedure to a nest, or to the reason why it is none. */
@NullMarked
package dev.afina.frontend.fortran.model;

import org.jspecify.annotations.NullMarked;
