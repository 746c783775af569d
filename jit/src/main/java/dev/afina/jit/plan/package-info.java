/** How one method is to be compiled, and the files that tell HotSpot so. */
@NullMarked
package dev.afina.jit.plan;

import org.jspecify.annotations.NullMarked;
