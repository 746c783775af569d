/** From the bytecode of a loop to a nest, by executing it symbolically. */
@NullMarked
package dev.afina.bytecode.lift;

import org.jspecify.annotations.NullMarked;
