/**
 * Chooses a schedule for a model. These are heuristics: code generation checks that the result is
 * legal.
 */
@NullMarked
package dev.afina.polyhedral.schedule;

import org.jspecify.annotations.NullMarked;
