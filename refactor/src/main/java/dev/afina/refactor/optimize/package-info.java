/** Rewrites the nests of one file with the schedule that the user asks for. Nothing is run. */
@NullMarked
package dev.afina.refactor.optimize;

import org.jspecify.annotations.NullMarked;
