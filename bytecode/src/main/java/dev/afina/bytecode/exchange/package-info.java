/** What the agent and its scheduler tell each other. It uses the JDK alone, and is not shaded. */
@NullMarked
package dev.afina.bytecode.exchange;

import org.jspecify.annotations.NullMarked;
