/** Runs a loop in generated code, one chunk of iterations at a time, and rolls back on failure. */
@NullMarked
package dev.afina.agent.chunk;

import org.jspecify.annotations.NullMarked;
