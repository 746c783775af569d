/** The ways that lead to data in C, and which of them may meet. */
@NullMarked
package dev.afina.frontend.c.memory;

import org.jspecify.annotations.NullMarked;
