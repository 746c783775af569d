/** From a loop in a procedure to a nest, or to the reason why it is none. */
@NullMarked
package dev.afina.source.fortran.model;

import org.jspecify.annotations.NullMarked;
