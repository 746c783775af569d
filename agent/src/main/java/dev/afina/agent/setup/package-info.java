/** What the user asks of the agent, and how it answers. */
@NullMarked
package dev.afina.agent.setup;

import org.jspecify.annotations.NullMarked;
