/** The process that answers the agent's requests with versions of its loops. */
@NullMarked
package dev.afina.speculate;

import org.jspecify.annotations.NullMarked;
