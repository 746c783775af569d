/** Puts probes into the program's methods as their classes load. */
@NullMarked
package dev.afina.agent.instrument;

import org.jspecify.annotations.NullMarked;
