/** The arithmetic of loop bounds, written so that it overflows only where the original does. */
@NullMarked
package dev.afina.transform.bounds;

import org.jspecify.annotations.NullMarked;
