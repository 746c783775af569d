/** Answers the agents of running JVMs, and learns from what they report. */
@NullMarked
package dev.afina.jit.online;

import org.jspecify.annotations.NullMarked;
