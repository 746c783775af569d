/** The agent's options, log and threads. */
@NullMarked
package dev.afina.agent.setup;

import org.jspecify.annotations.NullMarked;
