/** Parses a C file as the user's compiler sees it. */
@NullMarked
package dev.afina.frontend.c.parse;

import org.jspecify.annotations.NullMarked;
