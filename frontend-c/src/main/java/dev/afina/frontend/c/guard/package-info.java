/** Computes build guards: what a nest takes from this build's configuration, and a test for it. */
@NullMarked
package dev.afina.frontend.c.guard;

import org.jspecify.annotations.NullMarked;
