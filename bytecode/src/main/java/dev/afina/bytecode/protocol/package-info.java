/** What the agent and its scheduler tell each other. It uses the JDK alone, and is not shaded. */
@NullMarked
package dev.afina.bytecode.protocol;

import org.jspecify.annotations.NullMarked;
