/** Translates statements by running them on symbolic values. */
@NullMarked
package dev.afina.frontend.cxx.read;

import org.jspecify.annotations.NullMarked;
