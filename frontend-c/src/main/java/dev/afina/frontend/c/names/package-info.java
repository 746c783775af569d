/** What the names of a C file stand for: types, uses, liveness and pure functions. */
@NullMarked
package dev.afina.frontend.c.names;

import org.jspecify.annotations.NullMarked;
