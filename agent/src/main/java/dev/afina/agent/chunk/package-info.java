/**
 * Runs the iterations of a loop in generated code, a chunk at a time, and takes back what went
 * wrong.
 */
@NullMarked
package dev.afina.agent.chunk;

import org.jspecify.annotations.NullMarked;
