/**
 * Puts probes into loops, gets versions for the hot ones, and remembers and reports how they did.
 */
@NullMarked
package dev.afina.agent.speculate;

import org.jspecify.annotations.NullMarked;
