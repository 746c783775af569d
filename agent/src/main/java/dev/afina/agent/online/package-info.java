/** Tells a server of the hot methods, and recompiles them as it says. */
@NullMarked
package dev.afina.agent.online;

import org.jspecify.annotations.NullMarked;
