/**
 * Chooses the version for each chunk of a loop. Times are in nanoseconds, and work in statement
 * instances.
 */
@NullMarked
package dev.afina.agent.race;

import org.jspecify.annotations.NullMarked;
