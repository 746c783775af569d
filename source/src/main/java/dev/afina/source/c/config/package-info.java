/** Finds what a nest takes from this build's configuration, and tests for it. */
@NullMarked
package dev.afina.source.c.config;

import org.jspecify.annotations.NullMarked;
